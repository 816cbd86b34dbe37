"""A view's declaration of the code behind its steps."""

from collections.abc import Callable

from .calls import Moment, Trace
from .source import Function

ROUND = "round"  # a step ends with the pass through the loop that yields its record
YIELD = "yield"  # a step ends on the yield itself, for a loop that yields first and then moves


class Algorithm:
    """By default step 1 is the pass that yields the first record, step 0 what comes before, and so on.

    functions: those to watch. Where a setting chooses among them, the first that ran is shown.
    until: what ends a step: ROUND, YIELD, or a name, each time that it is set.
    first: the step that ends at the first of those.
    call: which of the function's calls, as an index.
    at: in place of the three above, the moment at which a step ends.
    in_frames: whether the function runs when a frame is made, and not when the scene is.
    points: the values that hold points, such as centres. A standardised one is also shown in the table's units.
    hiding: the names, or `name.part`, whose values would only distract.
    note: what the reader must know to match the values with the working. Marked with `N_`.
    """

    def __init__(
        self,
        *functions: Function,
        until: str = ROUND,
        first: int = 1,
        call: int = 0,
        at: Callable[[Trace, int], Moment] | None = None,
        in_frames: bool = False,
        points: tuple[str, ...] = (),
        hiding: tuple[str, ...] = (),
        note: str = "",
    ) -> None:
        def counted(trace: Trace, step: int) -> Moment:
            chosen, count = trace.of(*functions, call=call), step - first + 1
            if until == ROUND:
                return chosen.round(count)
            return chosen.yielded(count) if until == YIELD else chosen.set(until, count)

        self.functions = functions
        self.at = at or counted
        self.in_frames = in_frames
        self.points = points
        self.hiding = hiding
        self.note = note
