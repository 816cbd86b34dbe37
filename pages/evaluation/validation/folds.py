"""Five ways to split the rows, round by round."""

import re
from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Ints
from byhand.engine.errors import InputError
from byhand.engine.folds import Split, splits_of
from byhand.engine.validation import validation_steps
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, Switch, Text, Try, View
from byhand.lab.counters import ROUND
from byhand.lab.script import literal

from .. import algorithms
from . import scripts
from .controls import FOLDED, FOLDS, MODEL, NEEDS, NEIGHBOURS, SAMPLES, SCHEME, SEED, SHUFFLED, STANDARDISE, TEST_SIZE
from .learning import Task, key_of
from .pictures import chart, round_panel
from .predictions import Predictions
from .solution import METHODS, outline
from .working import Working

CONTROLS = (
    SCHEME,
    replace(FOLDS, when={"scheme": FOLDED}),
    replace(TEST_SIZE, when={"scheme": "hold-out"}),
    replace(SAMPLES, when={"scheme": "bootstrap"}),
    Switch(
        "shuffle",
        N_("Shuffle the rows first"),
        True,
        when={"scheme": SHUFFLED},
        help=N_("With the same seed, scikit-learn shuffles differently. Without a shuffle, its folds are these."),
    ),
    replace(SEED, when={"scheme": (*SHUFFLED, "bootstrap")}),
    MODEL,
    NEIGHBOURS,
    STANDARDISE,
    Text(
        "assigned",
        N_("Each row's fold"),
        "",
        help=N_("Such as 1, 2, 3, 1, 2, 3. It takes the place of the number of folds and of the shuffle."),
        when={"scheme": "k-fold"},
        advanced=True,
        on_data=True,
    ),
)


def _given_folds(task: Task, settings: Settings) -> Ints | None:
    names = re.findall(r"[^\s,，;；()]+", settings.assigned) if settings.scheme == "k-fold" else []
    if not names:
        return None
    if len(names) != len(task.y):
        raise InputError(N_("Give a fold for each of the {n} rows. There are {k} now."), n=len(task.y), k=len(names))
    in_order = sorted(set(names), key=lambda name: (len(name), name))
    if len(in_order) < 2:
        raise InputError(N_("All rows are in one fold, so none is left to train on."))
    return np.array([in_order.index(name) for name in names])


def _splits(task: Task, settings: Settings) -> list[Split]:
    if (given := _given_folds(task, settings)) is not None:
        return splits_of(given)
    return task.splits(task.y, settings.scheme, settings, settings.random_state, settings.shuffle)


def scene(problem: Problem, settings: Settings) -> Scene:
    task = Task(problem)
    rounds = problem.cached(
        key_of(settings, *(control.name for control in CONTROLS)),
        lambda: list(validation_steps(task.learner(settings), task.loss, task.X, task.y, _splits(task, settings))),
    )
    predictions = Predictions(task, settings.model, rounds)
    working = Working(task, problem.cells, rounds, predictions.of)

    def frame(step: int) -> Frame:
        worked = [working.error(step - 1, ask=True), *([working.estimate(step)] if step > 1 else [])]
        return Frame([chart(working, step), round_panel(working, step - 1)], _caption(working, step), worked)

    scheme = task.scheme(settings.scheme) if _given_folds(task, settings) is None else "given"
    notes = task.notes + (task.fold_notes(settings) if scheme in FOLDED else [])
    if scheme == "stratified":
        notes += task.rare_class_notes(len(rounds))
    if settings.scheme == "stratified" and not task.are_classes:
        notes.append(_("The target is a number, with no classes to share out, so these are plain folds."))
    if settings.model == "knn" and min(len(one.train) for one in rounds) < settings.n_neighbors:
        notes.append(_("Where fewer than k rows train, all of them are the neighbours."))
    return Scene(
        range(1, len(rounds) + 1),
        frame,
        counter=ROUND,
        notes=notes,
        in_effect={"n_splits": len(rounds)} if scheme == "given" else {},
        outline=lambda: outline(working, predictions, scheme, settings),
    )


def _caption(working: Working, step: int) -> str:
    one, total = working.rounds[step - 1], len(working.rounds)
    if step == total > 1 and not np.ptp(working.errors):
        return _("All {total} rounds have the error {error}, so that is the estimate.", total=total, error=one.error)
    if step == total > 1:
        return _(
            "The {total} rounds' errors run from {low} to {high}. Their mean, {mean}, estimates the error on new rows.",
            total=total,
            low=working.errors.min(),
            high=working.errors.max(),
            mean=one.estimate,
        )
    return _(
        "Round {t} trains on {train} different rows and tests on {test}. Its error is {error}.",
        t=step,
        train=len(np.unique(one.train)),
        test=len(one.test),
        error=one.error,
    )


def code(problem: Problem, settings: Settings) -> str:
    task = Task(problem)
    parts = [scripts.start(task)]
    if (given := _given_folds(task, settings)) is None:
        name, source = scripts.splitter(task, settings.scheme, settings, settings.shuffle)
        parts.append(source)
        splits = f"{name}(y, {settings.random_state})"
    else:
        splits = f"model_selection.PredefinedSplit({literal(given)})"
    model = scripts.model(task, settings, min(len(split.train) for split in _splits(task, settings)))
    ending = f'result = errors(model, X, y, {splits})\nprint("each round:", result, "mean:", result.mean())'
    return scripts.paragraphs(*parts, f"{model}\n{ending}")


VIEW = View(
    id="folds",
    title=N_("Fold by fold"),
    question=N_("How can one table both train a model and test it?"),
    needs=NEEDS,
    default_data=DataChoice("moons", n=40, noise=0.35),
    controls=CONTROLS,
    tries=(
        Try(
            N_("A sorted table"),
            N_(
                "Each fold is a whole species that the model has never seen: every row is wrong. "
                "Now stratify, or shuffle."
            ),
            {"n_splits": 3, "shuffle": False},
            data=DataChoice("iris"),
        ),
        Try(
            N_("Zhou, exercise 2.2"),
            N_(
                "The row left out is always of the rarer training class, so the error is 100%. "
                "Ten stratified folds give 50%."
            ),
            {"scheme": "leave-one-out", "model": "baseline", "n_splits": 10},
            data=DataChoice("moons", n=100),
        ),
        Try(
            N_("Bootstrap a line"),
            N_("Each round draws 25 rows with replacement, and tests on those that it never drew: about 9."),
            {"scheme": "bootstrap", "model": "linear"},
            data=DataChoice("line"),
        ),
    ),
    explanation=N_(
        "By never testing a model on a row that it trained on. **Hold-out** sets some rows aside once. **k-fold "
        "cross-validation** cuts the rows into folds, and tests on each in turn with a model trained afresh on the "
        "others. So every row is tested exactly once, and the mean of the errors estimates the **generalisation "
        "error**.\n\n"
        "**Stratified** folds each get their share of every class. **Leave-one-out** makes each row a fold, at the "
        "cost of $n$ fits. The **bootstrap** trains on $n$ rows drawn with replacement, and tests on the rest.\n\n"
        "These models serve only to measure. The one that you keep is trained on all rows, so the estimate tends to "
        "be a little pessimistic."
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.ROUNDS,
    methods=METHODS,
)
