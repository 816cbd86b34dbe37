"""Which data the visitor chose, and how they want it used."""

from dataclasses import dataclass, replace

from byhand.data import Table, suggest, target_names
from byhand.data.datasets import Dataset
from byhand.data.roles import FEW_ROWS, MAX_CLASSES
from byhand.engine.errors import InputError
from byhand.i18n import N_

from .needs import Needs

UPLOAD = "upload"
USUAL_HOLDOUT = 0.25
ALL_CLASSES = ("",)  # as a `pair`

_NO_COLUMN = {
    "none": N_("This lab needs a numeric column to work on. The Split, Families and Bayes labs take text columns."),
    "documents": N_("This lab needs a column of text besides the target, and the table has none."),
}


@dataclass(frozen=True)
class DataChoice:
    """None leaves a choice to the dataset or to `data.suggest`."""

    data: str
    n: int | None = None
    noise: float | None = None
    seed: int = 0
    task: str | None = None  # for labs that take classes or a number
    class_target: str | None = None  # "" shows no target beside a clustering
    number_target: str | None = None
    columns: tuple[str, ...] | None = None  # the features
    drawn: tuple[str, ...] | None = None  # those that a picture is made on; "" in second place asks for one alone
    pca: bool = False  # draw principal components of the features instead
    pair: tuple[str, ...] | None = None  # two classes, one against the rest, ALL_CLASSES, or () for the first two
    missing: str | None = None  # "drop" or "fill"
    holdout: float | None = None
    names: str | None = None  # the column that names the rows, as P and Q

    @property
    def target(self) -> str | None:
        return (self.number_target if self.task == "regression" else self.class_target) or None

    def with_target(self, task: str, target: str) -> "DataChoice":
        if task == "regression":
            return replace(self, task=task, number_target=target)
        return replace(self, task=self.task if task == "none" else task, class_target=target, pair=None)


def target_options(table: Table, task: str) -> list[str]:
    columns = table.columns.values()
    if task == "regression":
        return [c.name for c in columns if c.numeric and (c.distinct or table.frame.empty)]
    return [c.name for c in columns if c.can_be_classes or (table.frame.empty and not c.numeric)]


def feature_options(table: Table, needs: Needs, target: str | None) -> list[str]:
    columns = [c for c in table.columns.values() if c.name != target]
    if needs.text == "documents":
        return [c.name for c in columns if not c.numeric]
    return [c.name for c in columns if c.numeric or needs.text != "none"]


def settle(choice: DataChoice, needs: Needs, table: Table, dataset: Dataset | None) -> DataChoice:
    """`choice` with everything decided for one lab. What does not fit that lab gives way to a suggestion."""
    task = _task(choice, needs, table, dataset)
    alone = task == "none" and (not needs.beside or len(table.columns) == 1)
    target = None if alone else _target(choice, task, table, dataset)
    names = choice.names if choice.names in table.columns and choice.names != target else None
    options = [name for name in feature_options(table, needs, target) if name != names]
    informative = [name for name in options if table.columns[name].informative or table.frame.empty]
    if task == "none" and needs.beside:  # a year or a month would cut every cluster into stripes
        informative = [name for name in informative if not table.columns[name].calendar] or informative
    if needs.text == "documents" and options:
        informative = [suggest.wordiest(table, options)]
    listed = choice.columns or (dataset.features if dataset else ())
    columns = [name for name in listed if name in options] or informative
    if not options:
        raise InputError(
            _NO_COLUMN.get(needs.text, N_("This lab needs a column besides the target, and the table has none."))
        )
    span = needs.span(task)
    pca = choice.pca and span is not None and needs.text == "none" and len(columns) >= 2
    settled = replace(
        choice,
        task=task,
        class_target=None if task == "regression" else target or "",
        number_target=target if task == "regression" else None,
        columns=tuple(columns or options),
        pca=pca,
        names=names,
        missing=choice.missing or ("drop" if span and not pca else "fill"),
        holdout=_holdout(needs, table, dataset) if choice.holdout is None else choice.holdout,
    )
    if choice.pair is None and target and table.columns[target].distinct > 2:
        if needs.or_all_classes:
            settled = replace(settled, pair=ALL_CLASSES)
        elif needs.takes_score:
            settled = replace(settled, pair=table.levels(target)[-1:])
    if needs.takes_score and not choice.drawn:
        scores = [name for name in columns if target_names.says_score(name)]
        settled = replace(settled, drawn=tuple(suggest.telling_columns(table, scores, 1, target, classes=True)))
    return replace(settled, drawn=_drawn(settled, span, options, table, dataset) if span else None)


def _holdout(needs: Needs, table: Table, dataset: Dataset | None) -> float:
    is_exercise = dataset.exact if dataset else len(table.frame) <= FEW_ROWS and not needs.scores_held_out
    return 0.0 if is_exercise else USUAL_HOLDOUT


def _task(choice: DataChoice, needs: Needs, table: Table, dataset: Dataset | None) -> str:
    if needs.task != "either":
        return needs.task
    if dataset:
        possible = needs.tasks_for(dataset) or ["classification"]
    else:
        possible = ["classification", "regression"] if suggest.prefers_classes(table) else ["regression"]
    return choice.task if choice.task and target_options(table, choice.task) else possible[0]


def _target(choice: DataChoice, task: str, table: Table, dataset: Dataset | None) -> str | None:
    options = target_options(table, task)
    wanted = choice.number_target if task == "regression" else choice.class_target
    if wanted in options or (wanted == "" and task == "none"):
        return wanted or None
    if task == "regression":
        suggested = (dataset and dataset.number_target) or suggest.number_target(table)
    elif dataset and (dataset.class_target or task == "none"):
        suggested = dataset.class_target
    elif task == "none":
        suggested = suggest.plain_label(table)
    else:
        suggested = suggest.class_target(table)
    if task == "none":
        return suggested
    if not options:
        raise _no_target(table, task)
    return suggested or options[-1]


def _no_target(table: Table, task: str) -> InputError:
    if task == "regression":
        return InputError(N_("This lab predicts a number, and the table has no numeric column."))
    labels = [c for c in table.columns.values() if c.distinct and (c.whole or not c.numeric) and c.role != "date"]
    if fewest := min(labels, key=lambda column: column.distinct, default=None):
        template = N_("This lab predicts classes. “{column}” has {k} different values, and the limit is {most}.")
        return InputError(template, column=fewest.name, k=fewest.distinct, most=MAX_CLASSES)
    return InputError(
        N_("This lab predicts classes, and no column has few enough values for that. Try a regression lab.")
    )


def _drawn(
    choice: DataChoice, span: tuple[int, int], options: list[str], table: Table, dataset: Dataset | None
) -> tuple[str, ...]:
    fewest, most = span
    wanted = choice.drawn or (dataset.drawn if dataset and choice.task != "regression" else ())
    drawn = [name for name in dict.fromkeys(wanted) if name in options][:most]
    one_alone = "" in wanted or choice.task == "regression"
    count = max(len(drawn), fewest if one_alone else most)
    if len(options) < fewest:
        template = N_("This lab draws {k} numeric columns, and the table has {n} besides the target.")
        raise InputError(template, k=fewest, n=len(options))
    others = [name for name in choice.columns or () if name not in drawn]
    drawn += suggest.telling_columns(table, others, count - len(drawn), choice.target, choice.task != "regression")
    return tuple(drawn + [name for name in options if name not in drawn][: max(0, fewest - len(drawn))])
