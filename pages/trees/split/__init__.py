"""One split: its counts, impurities and gain, for every threshold and every column."""

import numpy as np

from byhand.engine.errors import InputError
from byhand.engine.trees import DecisionTreeClassifier
from byhand.figures.trees import Names
from byhand.i18n import N_, _
from byhand.lab import Choice, DataChoice, FromData, Lab, Needs, Position, Problem, Scene, Settings, Try
from byhand.lab.scene import MOST_FRAMES
from byhand.lab.script import arguments
from byhand.lab.undivided import undivided

from ..cart import CRITERION, SPLIT_SYMBOLS, Cuts, cuts_at, imports, table
from .frames import FRAMES, LAYOUTS
from .search import Search


def columns(problem: Problem) -> list[str]:
    """Numbers first, since they have a threshold to drag, and columns that never vary last."""
    constant = problem.bounds[:, 0] == problem.bounds[:, 1]
    order = sorted(range(len(problem.features)), key=lambda j: (constant[j], problem.levels[j] is not None))
    return [problem.features[j] for j in order]


def scene(problem: Problem, settings: Settings) -> Scene:
    def stump() -> tuple[DecisionTreeClassifier, list[Cuts]]:
        model = DecisionTreeClassifier(settings.criterion, max_depth=1).fit(table(problem), problem.y)
        return model, cuts_at(model, 0)

    model, every = problem.cached(("split", settings.criterion), stump)
    own = next((cuts for cuts in every if problem.features[cuts.column] == settings.column), None)
    if own is None:
        template = N_("“{column}” has the same value in every row, so it cannot split them. Choose another column.")
        raise InputError(template, column=settings.column)
    search = Search(problem, Names.of(problem, model.classes_), settings.criterion, model.tree_, every, own)
    chosen = _chosen(search, settings)
    spread = np.linspace(0, len(own) - 1, min(len(own), MOST_FRAMES - 2)).round().astype(int).tolist()
    notes = []
    if gaps := int(np.isnan(problem.X[:, own.column]).sum()):
        notes.append(_("Rows with a blank here, which go together to the side that gains more: {n}.", n=gaps))
    if search.is_text and not search.lists_every_subset:
        notes.append(_("With more than 10 values, only splits in order of class share are tried."))
    return Scene(
        sorted({i + 1 for i in (*spread, chosen, own.found.best)}),
        lambda step: FRAMES[settings.mode](search, step - 1),
        start=chosen + 1,
        layout=LAYOUTS[settings.mode],
        sweeps="subset" if search.is_text else "threshold",
        notes=notes,
    )


def _chosen(search: Search, settings: Settings) -> int:
    """The split that the visitor picked. Until then, one that makes the mode's point."""
    own = search.own
    if search.is_text and settings.subset is not None and 1 <= settings.subset <= len(own):
        return int(settings.subset) - 1
    values = np.unique(search.x[~np.isnan(search.x)])
    # A threshold far off the picture was set in another column.
    if (
        not search.is_text
        and settings.threshold is not None
        and abs(settings.threshold - values[[0, -1]].mean()) <= np.ptp(values)
    ):
        return int(np.clip(values.searchsorted(settings.threshold, side="right") - 1, 0, len(own) - 1))
    if settings.mode == "threshold":
        return len(own) * (3 if own.found.best < len(own) / 2 else 1) // 4
    return int(search.unweighted_gain.argmax()) if settings.mode == "weights" else own.found.best


def code(problem: Problem, settings: Settings) -> str:
    if any(problem.levels):
        column, gain = "Coded(X[:, [j]], [levels[j]])", "gain[0]"
    else:
        column, gain = "table[:, [j]]", "compute_feature_importances(normalize=False)[0]"
    return imports(problem) + (
        "result = {}  # each column's best gain\n"
        "for j, name in enumerate(features):\n"
        f"    stump = Tree({arguments(settings, 'criterion')}, max_depth=1).fit({column}, y)\n"
        f"    result[name] = float(stump.tree_.{gain})\n"
        "print(result)\n"
    )


MODES = {
    "threshold": N_("Try to beat the best split"),
    "table": N_("Every split in a table"),
    "weights": N_("Why weight by size?"),
    "curves": N_("Gini beside entropy"),
}

EXAMPLES = {"weights": DataChoice("two-blobs", n=100, noise=0.8), "curves": DataChoice("moons")}

LAB = undivided(
    id="split",
    order=1,
    title=N_("Split"),
    question=N_("What makes one split better than another?"),
    needs=lambda settings: Needs(
        task="classification",
        features=None,
        text="codes",
        keep_missing=True,
        two_classes=settings.mode == "curves",
        max_rows=2000,
    ),
    default_data=lambda settings: EXAMPLES.get(settings.mode, DataChoice("iris")),
    controls=(
        Choice("mode", N_("What to look at"), "threshold", MODES),
        FromData("column", N_("Column to split on"), None, columns),
        CRITERION,
        Position("threshold", N_("Threshold")),
        Position("subset", N_("Subset (its number in the list)")),
    ),
    tries=(
        Try(
            N_("Li Hang's loan table"),
            N_("The three splits of credit leave a Gini index of 0.36, 0.32 and 0.47. Splitting on house leaves 0.27."),
            {"mode": "table", "column": "credit"},
            data=DataChoice("loan"),
        ),
        Try(
            N_("Subsets of a text column"),
            N_("Three islands can be parted in three ways. Biscoe against the other two gains most."),
            {"column": "island"},
            data=DataChoice("penguins"),
            step=1,
        ),
        Try(
            N_("Forget the weights"),
            N_("A plain mean of the children favours a few pure rows at the edge, far from the best split."),
            {"mode": "weights"},
        ),
        Try(
            N_("Gain is a gap under a curve"),
            N_("The curve bends down, so the children's weighted mean lies below the parent. The gap is the gain."),
            {"mode": "curves", "criterion": "entropy", "column": "x2"},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "A node is **pure** if all its rows have one class. The **Gini index** and **entropy** both measure how far "
        "it is from that: 0 when pure, and greatest when the classes are even.\n\n"
        "A split's **gain** is the node's impurity less that of its children, each weighted by its share of the rows. "
        "Without the weights, a tiny pure child would count as much as all the other rows.\n\n"
        "For numbers, every midpoint between neighbouring values is tried. For text, a split sends a subset of the "
        "values left. Every subset is listed for up to 10 values. With more, the values are sorted by class share and "
        "cut like numbers, which still finds the best split for two classes."
    ),
    derivation=N_(
        "Let $w = |D_L| / |D|$. The parent's class shares are the mix $p = w\\,p_L + (1 - w)\\,p_R$. Gini and entropy "
        "are strictly concave, so by Jensen's inequality\n\n"
        "$$I(p) \\ge w\\,I(p_L) + (1 - w)\\,I(p_R).$$\n\n"
        "The gain is never negative, and is 0 only if both children have the parent's shares. Other weights would "
        "not mix to $p$, and the guarantee would be lost. With entropy, the gain is the mutual information between "
        "the side and the class."
    ),
    symbols=SPLIT_SYMBOLS,
    related=("trees/grow", "trees/families", "losses/mutual-information"),
    paper=Try("", "", data=DataChoice("paper-points", n=10, noise=0.45)),
)
