"""Columns chosen before the folds are cut, against columns chosen inside each round."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats, Ints, Labels
from byhand.engine.validation import Preparation, Round, best_columns, estimate, preparing, selecting, validation_steps
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREEN, HELD_OUT, MUTED, class_color, class_symbol
from byhand.i18n import N_, _, fmt
from byhand.lab import Count, DataChoice, Frame, LogScale, Problem, Scene, Settings, Switch, Try, View
from byhand.lab.arithmetic import Expr
from byhand.lab.brevity import short
from byhand.lab.cells import Cells
from byhand.lab.origins import drawn

from . import controls, scripts
from .learning import Task, key_of
from .working import Working

_ADDED = LogScale("added", N_("Columns of noise added"), 2000.0, 5, 2000)
_KEPT = Count("kept", N_("Columns kept"), 20, 1, 100)
_SCRAMBLE = Switch(
    "scramble",
    N_("Shuffle the target"),
    True,
    help=N_("Each row gets another row's target, so that no column can truly predict it."),
)
_FIXED = (_KEPT, _SCRAMBLE, controls.ANY_NEIGHBOURS, controls.FOLDS, controls.SEED)


@dataclass(frozen=True, eq=False)
class Both:
    outside: list[Round]
    inside: list[Round]
    best: Ints  # the columns that are chosen on all rows, the best first
    Z: Floats  # the first two of them, standardised


def _donors(task: Task, settings: Settings) -> Ints:
    """The row whose target each row gets."""
    rows = np.arange(len(task.y))
    return np.random.default_rng([settings.random_state, 2]).permutation(rows) if settings.scramble else rows


def both_ways(task: Task, settings: Settings, y: Labels, added: float) -> Both:
    noise = np.random.default_rng([settings.random_state, 3]).standard_normal((round(added), len(y)))
    X, splits = np.hstack([task.X, noise.T]), task.splits(y, "stratified", settings, settings.random_state)
    learn = task.neighbours(settings.n_neighbors)
    Z = Preparation.of(X, standardise=True).apply(X)
    ranked = best_columns(Z, y, max(settings.kept, 2), task.are_classes)
    best = ranked[: settings.kept]
    outside = validation_steps(preparing(learn, True), task.loss, X[:, best], y, splits)
    honest = preparing(selecting(learn, settings.kept, task.are_classes), True)
    return Both([*outside], [*validation_steps(honest, task.loss, X, y, splits)], ranked, Z[:, ranked[:2]])


def scene(problem: Problem, settings: Settings) -> Scene:
    task, ladder = Task(problem), _ADDED.ladder(settings.added)
    donors = _donors(task, settings)
    y = task.y[donors]
    key = (*key_of(settings, *(control.name for control in _FIXED)), *ladder)
    runs = problem.cached(key, lambda: [both_ways(task, settings, y, added) for added in ladder])
    guess = estimate(task.baseline, task.loss, task.X, y, task.splits(y, "stratified", settings, settings.random_state))
    cells = Cells(problem, problem.X, y, problem.rows)

    def target(i: int) -> Expr:
        if not settings.scramble:
            return cells.y(i)
        return drawn(
            y[i],
            _(
                "The target of row {other}, which the shuffle gave to row {row}.",
                other=cells.name(donors[i]),
                row=cells.name(i),
            ),
        )

    def frame(step: int) -> Frame:
        run = runs[step - 1]
        worked = [
            Working(task, cells, run.outside, target=target).estimate(label=_("Chosen before the folds")),
            Working(task, cells, run.inside, target=target).estimate(label=_("Chosen inside each round"), ask=True),
        ]
        caption = _(
            "With {added} columns of noise, choosing on all rows reports an error of {outside}. "
            "Choosing inside each round reports {inside}.",
            added=round(ladder[step - 1]),
            outside=run.outside[-1].estimate,
            inside=run.inside[-1].estimate,
        )
        return Frame([_curves(task, ladder, runs, guess, step - 1), _best_plot(task, run, y)], caption, worked)

    notes = task.notes + task.fold_notes(settings)
    if settings.scramble:
        notes.insert(0, _("The target is shuffled, so nothing can truly predict it."))
    return Scene.sweeping("added", ladder, settings.added, frame, notes=notes)


def _curves(task: Task, ladder: list[float], runs: list[Both], guess: float, at: int) -> Plot:
    outside = [run.outside[-1].estimate for run in runs]
    inside = [run.inside[-1].estimate for run in runs]
    across = replace(
        Axis.over(_("columns of noise added"), ladder, log=True), ticks={x: fmt(x) for x in _ADDED.ladder(_ADDED.low)}
    )
    plot = Plot(_("What cross-validation reports"), across, Axis.over(task.error_name, outside, inside, [0, guess]))
    plot.hline(guess, MUTED, _("ignoring the columns"))
    for errors, color, name, symbol in (
        (inside, GREEN, _("chosen inside each round"), "square"),
        (outside, ERROR, _("chosen before the folds"), "diamond"),
    ):
        plot.line(ladder, errors, color)
        plot.markers(ladder, errors, color, name, symbol=symbol, size=np.where(np.arange(len(ladder)) == at, 17, 8))
    return plot


def _best_plot(task: Task, run: Both, y: Labels) -> Plot:
    problem, width = task.problem, task.X.shape[1]
    names = [short(problem.features[j]) if j < width else _("noise {j}", j=str(j - width + 1)) for j in run.best[:2]]
    if not task.are_classes:
        plot = Plot(
            _("The best column, by all rows"), Axis.over(names[0], run.Z[:, 0], [-3, 3]), Axis.over(problem.target, y)
        )
        plot.markers(run.Z[:, 0], y, HELD_OUT, size=7)
        plot.mark(problem.rows, run.Z[:, 0], y)
        return plot
    across, up = (Axis.over(name, z, [-3, 3]) for name, z in zip(names, run.Z.T, strict=True))
    plot = Plot(_("The two best columns, by all rows"), across, up)
    for k in np.unique(y).tolist():
        plot.markers(
            run.Z[y == k, 0],
            run.Z[y == k, 1],
            class_color(k),
            short(problem.classes[k]),
            symbol=class_symbol(k),
            size=7,
        )
    plot.mark(problem.rows, *run.Z.T)
    return plot


def code(problem: Problem, settings: Settings) -> str:
    task, seed = Task(problem), settings.random_state
    fewest = min(len(split.train) for split in task.splits(task.y, "stratified", settings, seed))
    last = scripts.neighbours(task, min(settings.n_neighbors, fewest))
    score = "f_classif" if task.are_classes else "f_regression"
    body = f"""
        {f"y = y[np.random.default_rng([{seed}, 2]).permutation(len(y))]" if settings.scramble else ""}
        X = np.hstack([X, np.random.default_rng([{seed}, 3]).standard_normal(({round(settings.added)}, len(y))).T])
        choose = feature_selection.SelectKBest(feature_selection.{score}, k=min({settings.kept}, X.shape[1]))

        # Wrong: the choice has seen the targets of the rows that are tested.
        best = {scripts.pipeline("choose", standardise=True)}.fit(X, y)[-1].get_support()
        before = {scripts.pipeline(last, standardise=True)}
        # Right: the choice is a step of the pipeline, so each round makes its own.
        inside = {scripts.pipeline("choose", last, standardise=True)}
        splits = folds(y, {seed})
        result = {{"before": errors(before, X[:, best], y, splits).mean()}}
        result["inside"] = errors(inside, X, y, splits).mean()
        print(result)
    """
    return scripts.paragraphs(scripts.start(task), scripts.splitter(task, "stratified", settings)[1], body)


VIEW = View(
    id="selection",
    title=N_("Choosing columns"),
    question=N_("Why must the columns be chosen inside the folds?"),
    needs=controls.NEEDS,
    default_data=DataChoice("moons", n=50),
    controls=(_ADDED, *_FIXED),
    tries=(
        Try(
            N_("Real columns among the noise"),
            N_(
                "Two columns do predict the class. "
                "Choosing before the folds still reports less than half of the honest error."
            ),
            {"scramble": False},
        ),
    ),
    explanation=N_(
        "Because choosing columns is learning too. Among thousands of columns of pure noise, some match the target by "
        "luck. If they are picked with all rows, they also match it on the rows that are later tested, so "
        "cross-validation praises a model that knows nothing. This is **data leakage**, and it grows with the number "
        "of columns to pick from.\n\n"
        "If each round picks with its own training rows, the luck does not carry over to the tested rows, and the "
        "estimate is honest. The same goes for every step that is fitted to data: filling, scaling, encoding and "
        "resampling. Put them all in one **pipeline**, and cross-validate that.\n\n"
        "Here columns are ranked by the F statistic, and the model is nearest neighbours."
    ),
    scene=scene,
    code=code,
)
