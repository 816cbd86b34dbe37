"""What a built-in dataset declares."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache

import numpy as np
import pandas as pd

from ..table import Table

Generate = Callable[[int, float, np.random.Generator], pd.DataFrame]

_CHINESE_IN_ALL = {"class": "类别"}


@dataclass(frozen=True, eq=False, kw_only=True)
class Dataset:
    """A fixed table (`load`) or a generator of any size and noise (`generate`).

    A lab offers the dataset if it has the kind of target and the count of numeric features that the lab needs.
    """

    id: str
    title: str
    load: Callable[[], pd.DataFrame] | None = None
    generate: Generate | None = None
    n: int = 200
    noise: float = 0.2
    class_target: str | None = None
    number_target: str | None = None
    numbers: int = 2  # numeric feature columns
    drawn: tuple[str, ...] = ()  # the columns that a picture opens on, where the automatic choice is not the best
    features: tuple[str, ...] = ()  # the default features, where they are not all the informative columns
    documents: bool = False  # a corpus: one column of free text and a class
    exact: bool = False  # an exercise: no rows are held out unless the user asks
    credit: str = ""
    chinese: Mapping[str, str] = field(default_factory=dict)  # names and levels, in a Chinese book's own words if any

    def in_chinese(self, name: str) -> str:
        """A column, a level, or the dummy column "column = level"."""
        words = {**_CHINESE_IN_ALL, **self.chinese}
        return words.get(name) or " = ".join(words.get(part, part) for part in name.split(" = "))

    def in_english(self, name: str) -> str:
        words = {word: english for english, word in {**_CHINESE_IN_ALL, **self.chinese}.items()}
        return words.get(name) or " = ".join(words.get(part, part) for part in name.split(" = "))

    def table(self, n: int, noise: float, seed: int) -> Table:
        return _table(self, n, noise, seed) if self.generate else _table(self, 0, 0.0, 0)


@lru_cache(maxsize=64)
def _table(dataset: Dataset, n: int, noise: float, seed: int) -> Table:
    if dataset.generate:
        return Table(dataset.generate(n, noise, np.random.default_rng(seed)))
    assert dataset.load, "a dataset needs `load` or `generate`"
    return Table(dataset.load())
