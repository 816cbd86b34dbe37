"""Cross-validation as an exercise: what can be typed, and the rounds as they are handed in."""

from collections.abc import Iterator
from functools import partial

from byhand.data import suggest
from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.lab import Givens, Method, Settings
from byhand.lab.outline import Block, Entry, Math, Outline, RowByRow, Section, Undrawn

from .controls import SHUFFLED
from .learning import Task
from .pictures import chart
from .predictions import Predictions
from .working import Working

SPLIT_AND_MODEL = (
    *("scheme", "n_splits", "assigned", "test_size", "samples", "shuffle", "random_state"),
    *("model", "n_neighbors", "standardise"),
)

_MOST_LISTED = 30
_SCHEMES = {
    "hold-out": N_("The last rows are tested once, and the others train. Their number is rounded up."),
    "k-fold": N_("The rows are cut into runs, one to a fold. Where they do not divide evenly, the first are longer."),
    "stratified": N_("Each class is cut into near-equal runs, one to a fold."),
    "leave-one-out": N_("Each row is tested in turn, and all the others train."),
    "bootstrap": N_("Each round trains on n rows drawn with replacement, and tests those that were never drawn."),
    "given": N_("The folds are those that are given."),
}


def _read(givens: Givens) -> dict[str, str]:
    """`folds = 3` is their number, and `folds = 1, 2, 1, 2` has each row's."""
    cells = [cell for row in givens.named.get("folds", ()) for cell in row]
    if len(cells) > 1:
        return {"scheme": "k-fold", "assigned": ",".join(cells)}
    values = {"n_splits": cells[0]} if cells else {}
    if "scheme" not in givens.named and (cells or "test_size" in givens.named):
        values["scheme"] = "k-fold" if cells else "hold-out"
    return values


def _read_classes(givens: Givens) -> dict[str, str]:
    """Measurements would each be a class of their own, which no model could get right."""
    table = givens.table
    if table and not any(suggest.holds_classes(table, name) for name in table.columns):
        raise InputError(N_("No column holds classes. For a number, choose cross-validation of a regression."))
    return _read(givens)


_FOLD_NAMES = ("fold", "cv", "折数", "折")
_NEIGHBOUR_NAMES = ("neighbours", "neighbors", "近邻数")
_NAMED = {"scheme": ("method", "方法"), "test_size": ("test size", "测试比例")}
_AS_TYPED = {"scheme": "leave-one-out", "shuffle": False, "standardise": False}
METHODS = (
    Method(
        id="cross-validation",
        hint=N_(
            "Type the rows, with the class last. You can add k neighbours, and the folds: how many, or each row's."
        ),
        asks=SPLIT_AND_MODEL,
        named=_NAMED | {"folds": _FOLD_NAMES, "n_neighbors": ("k", *_NEIGHBOUR_NAMES)},
        title=N_("Cross-validation of a classifier"),
        example="x, y\n1, A\n2, A\n4, B\n7, A\n11, B\n12, B\nk = 1",
        task="classification",
        read=_read_classes,
        settings=_AS_TYPED | {"n_neighbors": 1},
    ),
    Method(
        id="cross-validation-line",
        hint=N_("Type the rows, with the target last. You can add the folds: how many, or each row's."),
        asks=SPLIT_AND_MODEL,
        named=_NAMED | {"folds": ("k", *_FOLD_NAMES), "n_neighbors": _NEIGHBOUR_NAMES},
        read=_read,
        title=N_("Cross-validation of a regression"),
        example=N_("x, y\n1, 2\n4, 5\n2, 4\n6, 9\n3, 3\n5, 8\nfolds = 3"),
        task="regression",
        settings=_AS_TYPED | {"model": "linear"},
    ),
)


def outline(working: Working, predictions: Predictions, scheme: str, settings: Settings) -> Outline:
    task, cells, count = working.task, working.cells, len(working.rounds)
    classes, by_neighbours = task.problem.classes, predictions.model == "knn"

    def names(rows: list[int]) -> list[str]:
        return [*map(cells.name, rows[:_MOST_LISTED]), *(["…"] if len(rows) > _MOST_LISTED else [])]

    def row(t: int, own: int) -> list[Entry]:
        one = working.rounds[t]
        i = int(one.test.searchsorted(own))
        near: list[Entry] = []
        if by_neighbours:
            near = [", ".join(names(predictions.neighbours(t, i).tolist())), predictions.distance(t, i, 0)]
        if task.are_classes:
            return [*near, classes[one.predicted[i]], classes[cells.Y[own]]]
        return [*near, predictions.line(t, i), cells.y(own)]

    def blocks(t: int) -> list[Block]:
        one = working.rounds[t]
        fit: list[Block] = []
        if predictions.is_a_line(t):
            fit = [predictions.mean(t, 0), predictions.mean(t, None), predictions.slope(t), predictions.intercept(t)]
        elif predictions.model == "baseline" and not task.are_classes:
            fit = [predictions.mean(t, None)]
        near = [_("nearest training rows"), _("distance to the nearest")] if by_neighbours else []
        table = RowByRow("", [*near, Math(r"\hat y"), Math("y")], cells, partial(row, t), only=one.test.tolist())
        said = _(
            "Train on rows {train}. Test on rows {test}.",
            train=names(one.train.tolist()),
            test=names(one.test.tolist()),
        )
        return [said, *fit, table, working.error(t)]

    def answer() -> list[Block]:
        lines = [working.estimate(), working.spread()] if count > 1 else [working.error(0)]
        return [*lines, Undrawn(lambda: chart(working, count))]

    sections = [Section(_("Round {t}", t=t + 1), partial(blocks, t)) for t in range(count)]
    return Outline(sections, answer, conventions=[*_conventions(task, settings, scheme, count)])


def _conventions(task: Task, settings: Settings, scheme: str, rounds: int) -> Iterator[str]:
    if settings.shuffle and scheme in SHUFFLED:
        yield _("The rows are shuffled first.")
    yield _(_SCHEMES[scheme])
    if settings.model == "knn":
        yield _(
            "The model takes the k = {k} nearest rows, by Euclidean distance. Of rows that are equally near, the "
            "first counts.",
            k=settings.n_neighbors,
        )
        if settings.standardise:
            yield _("Each round standardises the columns by its own training rows.")
    elif settings.model == "baseline":
        yield _("The model ignores the columns: it predicts the training rows' mean or commonest class.")
    elif task.are_classes:
        yield _("The model is linear discriminant analysis.")
    else:
        yield _("The model is least squares, with an intercept.")
    if task.are_classes:
        yield _("A round's error is the share of its tested rows that are wrong. A tied vote goes to the first class.")
    else:
        yield _("A round's error is the mean squared error of its tested rows.")
    if rounds > 1:
        yield _("The estimate is the plain mean of the T rounds' errors. Their standard deviation divides by T − 1.")
