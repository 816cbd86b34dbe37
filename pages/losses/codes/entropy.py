"""The entropy of one typed distribution, as an area."""

from dataclasses import replace
from functools import partial

from byhand.figures.losses.codes import surprise_plot
from byhand.i18n import N_, _
from byhand.lab import Frame, Method, Problem, Scene, Settings, View
from byhand.lab.brevity import short
from byhand.lab.layouts import WIDE
from byhand.lab.script import literal

from ..common.terms import UNIT, UNITS
from .controls import WEIGHTS
from .givens import read_lists, total_notes, typed
from .solution import entropy_outline
from .working import Costs


def scene(problem: Problem, settings: Settings) -> Scene:
    P, unit = typed(WEIGHTS, settings, "P"), UNITS[settings.unit]
    costs, names = Costs(P, P, unit), [short(name, 14) for name in P.outcomes]
    book, last = costs.account, len(P.possible) + 1

    def frame(step: int) -> Frame:
        plot = surprise_plot(book, names, unit.name, P.possible[:step], total=step == last)
        if step == last:
            caption = _(
                "The entropy is the whole area, which is the mean surprise: {H} {unit}.", H=book.entropy, unit=unit.name
            )
            return Frame([plot], caption, [replace(costs.entropy(), ask=True)])
        k = P.possible[step - 1]
        caption = _("{name} adds its probability times its surprise, −log p.", name=names[k])
        return Frame([plot], caption, [replace(costs.terms(k)[0], ask=True)])

    return Scene(
        range(1, last + 1),
        frame,
        layout=WIDE,
        notes=total_notes(P),
        outline=lambda: entropy_outline(costs, frame(last).panels[0]),
    )


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from scipy.stats import entropy

        P = {literal(typed(WEIGHTS, settings, "P").weights)}  # SciPy divides it by its total
        result = entropy(P, base={UNITS[settings.unit].base})
        print(result)
    """


VIEW = View(
    id="entropy",
    title=N_("Entropy alone"),
    question=N_("What is the entropy of a distribution, or of some counts?"),
    needs=None,
    default_data=None,
    controls=(WEIGHTS, UNIT),
    scene=scene,
    code=code,
    methods=(
        Method(
            id="entropy",
            title=N_("Entropy"),
            hint=N_("Type the probabilities, or the counts."),
            example="P = (1/2, 1/4, 1/8, 1/8)",
            takes="lists",
            asks=("unit",),
            read=partial(read_lists, WEIGHTS),
        ),
    ),
)
