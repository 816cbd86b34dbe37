"""The mutual information of a joint table that the visitor types."""

import numpy as np

from byhand.engine.errors import InputError
from byhand.engine.information import as_distribution
from byhand.i18n import N_, _
from byhand.lab import Action, Problem, Scene, Settings, Try, View
from byhand.lab.origins import setting
from byhand.lab.typed import cells_of

from ..common.terms import UNIT, UNITS
from .controls import JOINT, X_NAMES, Y_NAMES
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
    x_values, y_values = _names(settings.x_names, "x", len(counts)), _names(settings.y_names, "y", counts.shape[1])
    notes = []
    if not np.isclose(counts.sum(), 1):
        notes.append(_("{name} is divided by its total, {total}.", name="P(X, Y)", total=counts.sum()))
    return Joint.of(
        counts, lambda k, m: setting(JOINT.name, counts[k, m]), "X", x_values, "Y", y_values, UNITS[settings.unit]
    ), notes


def _names(text: str, letter: str, count: int) -> list[str]:
    typed = cells_of(text)
    return typed if len(typed) == count else [f"{letter}{k + 1}" for k in range(count)]


def scene(problem: Problem, settings: Settings) -> Scene:
    table, notes = crossing(settings)
    swap = {"joint": JOINT.format(np.transpose(settings.joint).tolist())}
    if settings.x_names or settings.y_names:
        swap |= {X_NAMES.name: settings.y_names, Y_NAMES.name: settings.x_names}
    return joint_scene(table, notes, Action(_("Swap X and Y"), settings=swap))


def code(problem: Problem, settings: Settings) -> str:
    table, _notes = crossing(settings)
    return information_script(table)


VIEW = View(
    id="table",
    title=N_("A joint table"),
    question=N_("How do conditional entropy and mutual information follow from a joint table?"),
    needs=None,
    default_data=None,
    controls=(JOINT, UNIT, X_NAMES, Y_NAMES),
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
    explanation=N_(
        "Divide each row of the table by its total to get $p(y|x)$, and take its entropy. The mean of those, weighted "
        "by $p(x)$, is the **conditional entropy** $H(Y|X)$. The column totals give $H(Y)$, and the **mutual "
        "information** is $H(Y) - H(Y|X)$.\n\n"
        "One value of $X$ can leave you less sure, but the average cannot. The result is the same with $X$ and $Y$ "
        "swapped, because it is the KL divergence from $p(x, y)$ to $p(x)\\,p(y)$, the table that independent "
        "variables would have."
    ),
    methods=(METHOD,),
)
