"""What a lab shows: a sequence of frames, each with panels, one sentence and worked numbers."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

import numpy as np

from byhand.i18n import _
from byhand.lazy import lazy

from .counters import STEP
from .edits import Edit
from .layouts import BESIDE
from .outline import Outline
from .panels import Panel
from .worked import Worked

MOST_FRAMES = 120
_EARLY_FRAMES = 60


@dataclass(frozen=True)
class Pick:
    """A quiz question that is answered by choosing. `right` has every index that is correct, since ties happen.

    The step's lines wait for it, since their labels name the winner.
    """

    prompt: str
    options: Sequence[str]
    right: Collection[int]


@dataclass(frozen=True, eq=False)
class Frame:
    """A quiz asks `pick`, and the worked line marked `ask` or else the last. Meanwhile it shows the frame before, or
    in a sweep, a derivation or a first step this one, with the numbers that are asked taken out. Where that would
    still tell the answer, or lack what the question needs, `unsolved` makes the panels to show.

    A panel that does not change may be built once and used in every frame: it is sent and drawn once.
    """

    panels: Sequence[Panel]
    caption: str
    worked: Sequence[Worked] = ()
    pick: Pick | None = None
    layout: str = ""  # where it differs from the scene's
    unsolved: Callable[[], Sequence[Panel]] | None = None


@dataclass(frozen=True)
class Action:
    """A button under the picture that edits the points, sets controls (to text, as in a link), or both."""

    label: str
    edit: Edit | None = None
    settings: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Sweep:
    """Steps that are the values of a control: going to a step sets the control, and the scene opens on its value."""

    control: str
    values: Mapping[int, Any]  # by step
    # What the lab chose by the opening value, such as the row to work. A step sets these too, so that they stay.
    holding: Mapping[str, Any] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Scene:
    """`frame(step)` is called lazily, in any order and from any thread, for numbers out of `steps`.

    start: the step that a preset, a link or a saved page means when it names none, and that the script prints.
        It is the last by default. Stored files rest on it, so it never changes once released.
    lead: the step that makes the view's point best, shown until the visitor picks another. By default, `start`.
    counter: what the player says of a step: one of `counters`, or a function where steps are of several kinds.
    layout: one of `layouts`.
    in_effect: the value that a control comes to while another overrules it, which the control then shows.
    works: the settings, as link text, that make training row i the one that is worked. A click on its point or on its
        row of a table sets them. By default a view with a probe puts that on the row.
    outline: the full solution. By default it is the frames' own lines.
    """

    steps: Sequence[int]
    frame: Callable[[int], Frame]
    _: KW_ONLY
    start: int | None = None
    lead: int | None = None
    counter: str | Callable[[int], str] = STEP
    layout: str = BESIDE
    sweep: Sweep | None = None
    in_effect: Mapping[str, Any] = field(default_factory=dict)
    notes: Sequence[str] = ()
    actions: Sequence[Action] = ()
    works: Callable[[int], Mapping[str, str]] | None = None
    outline: Callable[[], Outline] | None = None

    @classmethod
    def still(cls, frame: Frame, **options: Any) -> "Scene":
        return cls([0], lambda step: frame, **options)

    @classmethod
    def sweeping(
        cls,
        control: str,
        values: Iterable[Any],
        at: Any,
        frame: Callable[[int], Frame],
        *,
        first: int = 1,
        holding: Mapping[str, Any] | None = None,
        **options: Any,
    ) -> "Scene":
        """A step for each of a control's values, numbered from `first`. It opens on the value `at`."""
        by_step = dict(enumerate(values, first))
        start = next(step for step, value in by_step.items() if value == at)
        return cls(list(by_step), frame, start=start, sweep=Sweep(control, by_step, holding or {}), **options)

    @property
    def opening(self) -> int:
        return int(self.steps[-1] if self.start is None else self.start)

    @lazy
    def playlist(self) -> list[int]:
        """The steps that are played. A long run keeps its early steps and thins the later ones."""
        count = len(self.steps)
        if count <= MOST_FRAMES:
            return [int(step) for step in self.steps]
        later = np.geomspace(_EARLY_FRAMES + 1, count, MOST_FRAMES - _EARLY_FRAMES - 1).round().astype(int) - 1
        return sorted({self.opening, *(int(self.steps[i]) for i in (*range(_EARLY_FRAMES), *later))})

    def nearest(self, step: int | None) -> int:
        """The played step for a wish: the first at or after it."""
        wish = self.opening if step is None else step
        return self.playlist[min(bisect_left(self.playlist, wish), len(self.playlist) - 1)]

    def layout_of(self, frame: Frame) -> str:
        return frame.layout or self.layout

    def place_of(self, step: int) -> str:
        """As the player says it, such as "round 3 of 12"."""
        if isinstance(self.counter, str):
            return _(self.counter, step=str(step), last=str(self.steps[-1]))
        return self.counter(step)
