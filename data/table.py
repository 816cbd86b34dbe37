"""A table, and what each of its columns is good for."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from .messages import Note
from .roles import Column, describe


@dataclass(frozen=True, eq=False)
class Table:
    frame: pd.DataFrame
    notes: tuple[Note, ...] = ()

    @cached_property
    def columns(self) -> dict[str, Column]:
        return {name: describe(self.frame[name], first=i == 0) for i, name in enumerate(self.frame.columns)}
