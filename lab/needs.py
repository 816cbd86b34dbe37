"""What a lab asks of the data."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from byhand.data.datasets import Dataset

from .budget import Budget

Task = Literal["classification", "regression", "either", "none"]
Span = int | tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class Needs:
    """The page offers only what fits this, and the `Problem` is prepared to match.

    task: "either" takes classes or a number, and "none" fits without a target but may show one beside the result.
    features: None for every chosen column. Otherwise how many are drawn: 2, or a range such as (1, 2), or one of
        those for each task. A range opens on its low end for a number, and on its high end otherwise.
    text: what becomes of text columns. "codes" numbers the levels (see `Problem.levels`), "dummies" and "one-hot"
        spread them over 0/1 columns, with and without a reference level, and "documents" takes one column of free
        text as `Problem.documents`.
    """

    task: Task
    features: Span | Mapping[str, Span] | None = 2
    text: Literal["none", "codes", "dummies", "one-hot", "documents"] = "none"
    keep_missing: bool = False  # leave NaN in X, for a method that takes missing cells as they are
    two_classes: bool = False  # with more, the user picks a pair or one against the rest
    or_all_classes: bool = False  # with `two_classes`: it takes them all until the user picks a pair
    takes_score: bool = False  # its one column scores one class against all the others
    beside: bool = True  # for task "none": whether a target is set aside to be shown beside the result
    holdout: bool = False
    scores_held_out: bool = False  # it has nothing to show without them, so even a small table holds rows out
    editable: bool = True  # False where the picture is not the data, so that edits made in other labs stay out
    max_rows: int = Budget.rows  # above it, the lab fits a seeded sample
    max_width: int = Budget.width  # above it, the lab takes the first columns
    max_cells: int = Budget.cells  # above it, the lab does one or both
    costs_by_class: bool = Budget.by_class

    @property
    def budget(self) -> Budget:
        return Budget(rows=self.max_rows, width=self.max_width, cells=self.max_cells, by_class=self.costs_by_class)

    def span(self, task: str) -> tuple[int, int] | None:
        """The fewest and the most drawn columns, or None for all chosen columns."""
        count = self.features[task] if isinstance(self.features, Mapping) else self.features
        return (count, count) if isinstance(count, int) else count

    def tasks_for(self, dataset: Dataset) -> list[str]:
        """The ways in which a lab with these needs can take a built-in dataset. Empty if it does not fit."""
        if dataset.documents != (self.text == "documents") or (dataset.id == "blank" and not self._draws_points):
            return []
        targets = {"classification": dataset.class_target, "regression": dataset.number_target, "none": "none"}
        tasks = ["classification", "regression"] if self.task == "either" else [self.task]
        return [task for task in tasks if targets[task] and self._has_columns(dataset, task)]

    @property
    def _draws_points(self) -> bool:
        return self.editable and self.features is not None and self.text == "none"

    def _has_columns(self, dataset: Dataset, task: str) -> bool:
        spent = task == "regression" and dataset.class_target is not None
        gained = task == "none" and dataset.class_target is None and dataset.number_target is not None
        return self.text != "none" or dataset.numbers - spent + gained >= (self.span(task) or (1, 1))[0]
