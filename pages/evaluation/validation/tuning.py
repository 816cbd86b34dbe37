"""The k with the least cross-validated error, and nested cross-validation, which tests that choice too."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.engine.validation import Learn, Round, Tuned, preparing, tuning, validation_steps
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREEN, HELD_OUT, MUTED, TRAINING
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Sheet, View
from byhand.lab.counters import ROUND
from byhand.lab.layouts import WIDE

from .. import algorithms
from . import controls, scripts
from .learning import Task, key_of
from .working import Working

_CANDIDATES = (1, 3, 5, 7, 9, 11, 13, 15, 17, 19)
_INNER_FOLDS = 5
CONTROLS = (controls.FOLDS, controls.SEED, controls.ANY_STANDARDISE)


@dataclass(frozen=True, eq=False)
class Search:
    ks: list[int]
    training: Floats  # each k's error on the rows that it was fitted to
    flat: Tuned  # the choice by all rows
    winning: list[Round]  # the rounds behind its least error
    nested: list[Round]


def _inner(settings: Settings) -> Settings:
    return Settings(settings | {"n_splits": _INNER_FOLDS})


def candidates(task: Task, settings: Settings) -> list[int]:
    """Those that the smallest inner training set has rows for."""
    outer = min(len(split.train) for split in task.splits(task.y, "k-fold", settings, 0))
    fewest = outer - -(-outer // _INNER_FOLDS)
    if fewest < _CANDIDATES[1]:
        raise InputError(
            N_("{n} rows are too few to cut into folds within folds. Add rows, or use more folds."), n=len(task.y)
        )
    return [k for k in _CANDIDATES if k <= fewest]


def search(task: Task, settings: Settings) -> Search:
    X, y, seed, ks = task.X, task.y, settings.random_state, candidates(task, settings)
    learners: list[Learn] = [preparing(task.neighbours(k), settings.standardise) for k in ks]
    tune = tuning(learners, task.loss, lambda own: task.splits(own, "stratified", _inner(settings), seed))
    nested = [*validation_steps(tune, task.loss, X, y, task.splits(y, "stratified", settings, seed))]
    flat = tune(X, y)
    winning = validation_steps(
        learners[flat.best], task.loss, X, y, task.splits(y, "stratified", _inner(settings), seed)
    )
    training = np.array([task.loss(y, learn(X, y).predict(X)).mean() for learn in learners])
    return Search(ks, training, flat, [*winning], nested)


def scene(problem: Problem, settings: Settings) -> Scene:
    task = Task(problem)
    found = problem.cached(key_of(settings, *(control.name for control in CONTROLS)), lambda: search(task, settings))
    nested, total = Working(task, problem.cells, found.nested), len(found.nested)
    best_k, least = found.ks[found.flat.best], found.flat.errors[found.flat.best]

    def frame(step: int) -> Frame:
        rows = [
            [t, found.ks[one.model.best], one.model.errors[one.model.best], one.error]
            for t, one in enumerate(found.nested[:step], 1)
        ]
        header = [_("round"), _("chosen k"), _("its inner error"), _("error when tested")]
        sheet = Sheet(_("Each round chooses again"), header, rows, highlight=[step - 1] if step else [])
        if not step:
            caption = _(
                "By all rows, k = {k} has the least cross-validated error, {error}. But those rows chose it.",
                k=best_k,
                error=least,
            )
            worked = [
                Working(task, problem.cells, found.winning).estimate(label=_("Least error, at k = {k}", k=best_k))
            ]
            return Frame([_curves(task, found, step), sheet], caption, worked)
        caption = _(
            "Round {t} chooses k = {k} by its training rows alone. On its tested rows, the error is {error}.",
            t=step,
            k=rows[-1][1],
            error=rows[-1][3],
        )
        if step == total:
            caption = _(
                "The best k reports an error of {least}. "
                "With the choice made inside each round, the estimate is {nested}.",
                least=least,
                nested=found.nested[-1].estimate,
            )
        worked = [
            nested.error(step - 1, ask=True),
            nested.estimate(step, _("Nested estimate") if step == total else ""),
        ]
        return Frame([_curves(task, found, step), sheet], caption, worked)

    notes = [*task.notes, *task.fold_notes(settings), _("Each choice of k rests on {k} inner folds.", k=_INNER_FOLDS)]
    return Scene(range(total + 1), frame, counter=ROUND, layout=WIDE, notes=notes)


def _curves(task: Task, found: Search, step: int) -> Plot:
    ks, flat = found.ks, found.flat
    inner = [one.model.errors for one in found.nested]
    across = Axis(_("neighbours k (smaller is more flexible)"), (0, ks[-1] + 1), ticks={k: str(k) for k in ks})
    up = Axis.over(task.error_name, found.training, flat.errors, found.nested[-1].estimate, *inner)
    plot = Plot(_("The error for each k"), across, up)
    plot.line(ks, found.training, TRAINING, _("on the training rows"))
    if 0 < step < len(found.nested):
        own = found.nested[step - 1].model
        plot.line(ks, own.errors, MUTED, _("this round's inner folds"), dash="dot", width=2)
        plot.markers(ks[own.best], own.errors[own.best], MUTED, size=11)
    plot.line(ks, flat.errors, HELD_OUT, _("cross-validated"))
    plot.markers(ks[flat.best], flat.errors[flat.best], ERROR, _("the least"), symbol="star", size=18)
    if step == len(found.nested):
        plot.hline(found.nested[-1].estimate, GREEN, _("nested"), width=2.5)
    return plot


def code(problem: Problem, settings: Settings) -> str:
    task, seed = Task(problem), settings.random_state
    model = scripts.pipeline(scripts.neighbours(task, "k"), standardise=settings.standardise)
    inner = scripts.splitter(task, "stratified", _inner(settings))[1].replace("def folds", "def inner_folds")
    loss = "model.predict(X[test]) != y[test]" if task.are_classes else "(model.predict(X[test]) - y[test]) ** 2"
    choose = f"""
        def choose(X, y):
            models = [{model} for k in {candidates(task, settings)}]
            means = np.array([errors(model, X, y, inner_folds(y, {seed})).mean() for model in models])
            return models[np.isclose(means, means.min(), 1e-9, 0).argmax()].fit(X, y), means.min()
    """
    body = f"""
        tested = []
        for train, test in folds(y, {seed}):
            model, _ = choose(X[train], y[train])
            tested.append(np.mean({loss}))
        result = {{"least": choose(X, y)[1], "nested": np.mean(tested)}}
        print(result)
    """
    return scripts.paragraphs(
        scripts.start(task), scripts.splitter(task, "stratified", settings)[1], inner, choose, body
    )


VIEW = View(
    id="tuning",
    title=N_("Choosing a parameter"),
    question=N_("Can the folds that choose a parameter also say how good it is?"),
    needs=controls.NEEDS,
    default_data=DataChoice("moons", n=40, noise=0.4),
    controls=CONTROLS,
    explanation=N_(
        "No: the least of many noisy estimates tends to be too low, since the winner is partly the luckiest. The "
        "training error is worse still. It is 0 at $k = 1$, where the model has memorised the noise: that is "
        "**overfitting**.\n\n"
        "**Nested cross-validation** treats the choice as part of the training. Each outer round chooses $k$ by inner "
        "folds of its own training rows, fits with that $k$, and is tested on rows that had no say. A separate **test "
        "set**, used once after a **validation set** has made all the choices, does the same job.\n\n"
        "The flattery holds on average, and grows with more candidates and fewer rows. On one table, luck can reverse "
        "it: try other seeds."
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.OUTER_ROUNDS,
)
