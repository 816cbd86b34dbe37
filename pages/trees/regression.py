"""A regression tree: squared error for each threshold, leaf means, and the staircase."""

import numpy as np

from byhand.engine.arrays import Bools, Floats
from byhand.engine.trees.tree import Tree
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.theme import ERROR, INK, MODEL
from byhand.figures.trees import BRANCH, Names, TreePlot, unopened
from byhand.i18n import N_, _, fmt
from byhand.lab import Count, DataChoice, Frame, Lab, Needs, Problem, Scene, Settings, Try, View, Worked, probe_control
from byhand.lab.arithmetic import num, total

from .common.cart import Cuts, cuts_at, fit_script, grown, view, which_split, why_one_leaf
from .common.pictures import staircase, undrawn

PARAMETERS = ("max_depth", "min_samples_leaf")
BOOK = "lihang-boosting"
LAYOUT = "/".join(["aaaaaaaaabbbbbbbb"] * 3 + ["cccccccccwwwwwwww"] * 2)
_BEYOND = 0.15
_MOST_TERMS = 6
_MOST_LABELS = 12


def scene(problem: Problem, settings: Settings) -> Scene:
    model, order = grown(problem, settings, *PARAMETERS)
    tree, names = model.tree_, Names.of(problem)
    probe = problem.probe(settings.probe, problem.bounds[:1] @ [-0.12, 1.12])
    path = tree.decision_path(probe)

    def frame(step: int) -> Frame:
        split, current = view(order, step, len(tree))
        leaf, node = next(n for n in path if not split[n]), current or 0
        cuts = cuts_at(model, node)[0] if step else None
        fit = staircase(problem, tree, split, _BEYOND)
        if current is not None:
            _mark_split(fit, tree, node)
        fit.probe(probe, tree.value[leaf, 0])
        title = _("The tree, with the probe's path lit")
        picture = TreePlot(
            tree, names, title, size=(480, 305), split=split, opened=settings.branch, current=current, lit=leaf
        )
        answer = Worked(_("The probe's leaf"), r"\hat{y}", None, tree.value[leaf, 0])
        worked = [*(_split_lines(problem, tree, current, step) if step else _root_lines(problem, tree)), answer]
        pick = (
            None
            if cuts is None or current is None
            else which_split(
                _("Which split leaves the least squared error for {rows}?", rows=names.where(tree, node)),
                {names.condition(cuts.left(i)): cuts.found.gain[i] / (cuts.best_gain or 1) for i in _offered(cuts)},
            )
        )
        panels = [fit, picture, _error_curve(fit.x, problem, tree, node, cuts)]
        return Frame(panels, _caption(tree, names, current, split), worked, pick)

    notes = undrawn(problem) + unopened(settings.branch, range(len(tree)))
    if problem.dataset == BOOK:
        notes.append(_("The book rounds on the way: it prints 12.07 and 8.36 for 12.083 and 8.366."))
    return Scene(range(len(order) + 1 + bool(order)), frame, layout=LAYOUT, notes=notes)


def _mark_split(plot: DataPlot, tree: Tree, node: int) -> None:
    """The new threshold, and the residuals that it leaves in its node."""
    problem = plot.problem
    rows = np.intersect1d(tree.rows_at(problem.X, node), problem.shown[:: 1 + len(problem.shown) // 300])
    x, means = problem.X[rows, 0], tree.value[tree.child[node] + (problem.X[rows, 0] > tree.threshold[node]), 0]
    plot.lines(x[:, None], np.column_stack([problem.y[rows], means]), ERROR, _("residuals"), width=1, opacity=0.6)
    plot.vline(tree.threshold[node], INK)


def _error_curve(x: Axis, problem: Problem, tree: Tree, node: int, cuts: Cuts | None) -> Plot:
    before = _squared_errors(tree)[node]
    plot = Plot(_("Squared error left by each threshold"), x, Axis(_("squared error"), (0, 1.2 * before or 1)))
    plot.hline(before, name=_("with no split"))
    if cuts:
        at, errors = cuts.found.thresholds.clip(max=problem.bounds[0, 1]), cuts.remainder * tree.weight[node]
        plot.line(at, errors, MODEL, width=2)
        if len(cuts) <= _MOST_LABELS and np.diff(at).min(initial=np.inf) > np.ptp(x.range or 0) / 15:
            plot.markers(at, errors, MODEL, size=6)
            plot.text(at, errors + 0.04 * before, [fmt(e) for e in errors], size=12, position="top center")
        plot.markers(at[cuts.found.best], errors[cuts.found.best], INK, symbol="star", size=14)
    return plot


def _offered(cuts: Cuts) -> list[int]:
    return sorted({cuts.found.best, *np.linspace(0, len(cuts) - 1, 5).round().astype(int).tolist()})


def _squared_errors(tree: Tree) -> Floats:
    return tree.weight * tree.impurity


def _caption(tree: Tree, names: Names, node: int | None, split: Bools) -> str:
    if len(tree) == 1:
        return why_one_leaf(tree.stop[0])
    if not split.any():
        return _("With no split, the tree predicts the mean, {mean}, everywhere.", mean=tree.value[0, 0])
    now = tree.pruned(~split)
    fit = {"leaves": now.n_leaves, "error": _squared_errors(now)[now.is_leaf].sum()}
    if node is None:
        return _("Finished: {leaves} leaves, with a squared error of {error}. Below is split 1.", **fit)
    return _(
        "“{test}” is best for these {n} rows. With {leaves} leaves, the total squared error is {error}.",
        test=names.question(tree, node),
        n=tree.n_rows[node],
        **fit,
    )


def _mean_line(label: str, formula: str, problem: Problem, tree: Tree, node: int) -> Worked:
    n = int(tree.n_rows[node])
    top = total(problem.y[tree.rows_at(problem.X, node)]) if n <= _MOST_TERMS else num(tree.totals[node, 1])
    return Worked(label, formula, top / n, tree.value[node, 0])


def _root_lines(problem: Problem, tree: Tree) -> list[Worked]:
    return [
        _mean_line(_("All rows"), r"\bar{y}", problem, tree, 0),
        Worked(_("Squared error with no split"), r"\sum (y_i - \bar{y})^2", None, _squared_errors(tree)[0]),
    ]


def _split_lines(problem: Problem, tree: Tree, current: int | None, step: int) -> list[Worked]:
    left, right = tree.children(current or 0)
    errors = _squared_errors(tree)[[left, right]]
    return [
        _mean_line(_("Left mean"), "c_L", problem, tree, left),
        _mean_line(_("Right mean"), "c_R", problem, tree, right),
        Worked(
            _("Squared error left by split {k}", k=1 if current is None else step),
            r"\sum_L (y_i - c_L)^2 + \sum_R (y_i - c_R)^2",
            total(errors),
            errors.sum(),
            ask=current is not None,
        ),
    ]


def code(problem: Problem, settings: Settings) -> str:
    return fit_script(problem, settings, *PARAMETERS)


LAB = Lab(
    id="regression",
    order=4,
    title=N_("Regression"),
    question=N_("How does a tree predict a number, and what does it say beyond the data?"),
    views=(
        View(
            needs=Needs(task="regression", features=1, keep_missing=True),
            default_data=DataChoice("sine"),
            controls=(
                Count("max_depth", N_("Greatest depth"), 3, 1, 30),
                Count("min_samples_leaf", N_("Fewest rows in a leaf"), 1, 1, 50),
                probe_control(),
                BRANCH,
            ),
            tries=(
                Try(
                    N_("Li Hang's ten points"),
                    N_(
                        "Of the nine thresholds, 6.5 leaves the least squared error, 1.93. The leaf means "
                        "are 6.24 and 8.91."
                    ),
                    {"max_depth": 1},
                    data=DataChoice(BOOK),
                ),
                Try(
                    N_("A trend that stops"),
                    N_("The data keeps rising, but beyond the last point the tree repeats its last leaf's mean."),
                    data=DataChoice("line", n=60, noise=0.1),
                ),
                Try(
                    N_("A step for every point"),
                    N_("With a leaf for each row the squared error is 0: the tree has learnt the noise."),
                    {"max_depth": 30},
                    data=DataChoice("sine", n=40),
                ),
            ),
            scene=scene,
            code=code,
            paper=Try("", "", {"max_depth": 2}, data=DataChoice("paper-line")),
        ),
    ),
    explanation=N_(
        "A **regression tree** predicts one number in each leaf: the mean of its rows, which is the constant with the "
        "least **squared error**. To split a node, it tries every midpoint, takes the mean on each side, and keeps "
        "the threshold that leaves the least squared error in total.\n\n"
        "The fit is therefore a staircase. More depth gives more and narrower steps, which follow first the shape and "
        "then the noise.\n\n"
        "The outer leaves reach to infinity, so a tree cannot **extrapolate**: beyond the data it stays flat, and it "
        "never predicts above the largest target or below the smallest."
    ),
    derivation=N_(
        "For a leaf that predicts $c$, setting $\\frac{d}{dc} \\sum_i (y_i - c)^2 = -2 \\sum_i (y_i - c)$ to 0 gives "
        "$c = \\bar{y}$. So only the threshold $s$ is left to search:\n\n"
        "$$\\min_s \\Big[ \\sum_{x_i \\le s} (y_i - c_L)^2 + \\sum_{x_i > s} (y_i - c_R)^2 \\Big].$$\n\n"
        "A split lowers the squared error by $\\frac{n_L n_R}{n} (c_L - c_R)^2$, so it seeks two large groups whose "
        "means are far apart."
    ),
    symbols={
        "c_L, c_R": N_("the mean target on the left and on the right of the threshold"),
        "\\sum_L, \\sum_R": N_("a sum over the rows on the left, and on the right"),
        "\\hat{y}": N_("what the tree predicts at the probe"),
    },
    related=("trees/grow", "ensembles/gbdt", "regression/fit"),
)
