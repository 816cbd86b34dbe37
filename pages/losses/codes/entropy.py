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

    def place(step: int) -> str:
        return _("the total") if step == last else _("outcome {step} of {last}", step=step, last=last - 1)

    return Scene(
        range(1, last + 1),
        frame,
        counter=place,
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
    title=N_("Entropy"),
    question=N_("What is the entropy of a distribution, or of some counts?"),
    needs=None,
    default_data=None,
    controls=(WEIGHTS, UNIT),
    scene=scene,
    code=code,
    explanation=N_(
        "**Entropy** is the mean surprise: $H(P) = -\\sum p \\log p$. An outcome's surprise, or **self-information**, "
        "is $-\\log p$, which is 0 for a certainty and grows as the outcome gets rarer. Each bar is as wide as its "
        "probability and as tall as its surprise, so the whole area is the entropy. Counts are first divided by their "
        "total.\n\n"
        "Entropy is 0 when one outcome is certain, and largest, $\\log K$, when all $K$ are equally likely. Base 2 "
        "gives **bits**, and base $e$ gives **nats**."
    ),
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
