"""The mutual information of a joint table that the visitor types."""

import numpy as np

from byhand.engine.errors import InputError
from byhand.engine.information import as_distribution
from byhand.i18n import N_, _
from byhand.lab import Action, Problem, Scene, Settings, Try, View
from byhand.lab.origins import setting

from ..common.terms import UNIT, UNITS
from .controls import JOINT
from .crossing import joint_scene
from .script import information_script
from .solution import METHOD
from .working import Joint


def crossing(settings: Settings) -> tuple[Joint, list[str]]:
    """The joint table, and notes on what was done to it."""
    if not settings.joint:
        raise InputError(N_("Type the joint table: one line of numbers for each value of X."))
    counts = np.array(settings.joint)
    as_distribution(counts, "P(X, Y)", ndim=2)
    x_values, y_values = ([f"{v}{k + 1}" for k in range(size)] for v, size in zip("xy", counts.shape, strict=True))
    notes = []
    if not np.isclose(counts.sum(), 1):
        notes.append(_("{name} is divided by its total, {total}.", name="P(X, Y)", total=counts.sum()))
    return Joint.of(
        counts, lambda k, m: setting(JOINT.name, counts[k, m]), "X", x_values, "Y", y_values, UNITS[settings.unit]
    ), notes


def scene(problem: Problem, settings: Settings) -> Scene:
    table, notes = crossing(settings)
    swap = {"joint": JOINT.format(table.counts.T.tolist())}
    return joint_scene(table, notes, Action(_("Swap X and Y"), settings=swap))


def code(problem: Problem, settings: Settings) -> str:
    table, _notes = crossing(settings)
    return information_script(table)


VIEW = View(
    id="table",
    title=N_("Numbers that I type"),
    question=N_("How do conditional entropy and mutual information follow from a joint table?"),
    needs=None,
    default_data=None,
    controls=(JOINT, UNIT),
    tries=(
        Try(
            N_("A perfect clue"),
            N_("Each x leaves one y, so H(Y|X) is 0 and the mutual information is all of H(Y)."),
            {"joint": ((2.0, 0.0), (0.0, 3.0), (1.0, 0.0))},
        ),
        Try(
            N_("One answer adds doubt"),
            N_("After x2 you are less sure of Y than before. On average, X still helps."),
            {"joint": ((12.0, 0.0), (2.0, 2.0))},
        ),
    ),
    scene=scene,
    code=code,
    methods=(METHOD,),
)
