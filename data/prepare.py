"""From columns to numbers. Everything here is fitted on training rows only, then applied to any rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from ..rounding import ROUNDING, is_constant
from ..stopping import checkpoint

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
TextAs = Literal["codes", "dummies", "one-hot"]


def as_numbers(values: pd.Series) -> Floats:
    """A numeric or date column as floats, with NaN for missing and infinite cells. Dates become years."""
    if values.dtype.kind == "M":
        values = 1970 + (values.dt.tz_localize(None) - pd.Timestamp(0).as_unit("s")) / pd.Timedelta(days=365.2425)
    numbers = values.to_numpy(dtype=np.float64, na_value=np.nan)
    return np.where(np.isfinite(numbers), numbers, np.nan)


def as_levels(values: pd.Series) -> tuple[Ints, tuple[str, ...]]:
    """Each cell's index (−1 if missing) into the column's sorted distinct values, and those values as text."""
    codes, distinct = pd.factorize(values, sort=True)
    return codes, tuple(str(int(v)) if isinstance(v, float) and v.is_integer() else str(v) for v in distinct)


def with_names(X: Floats, levels: Sequence[Sequence[str] | None]) -> NDArray[Any]:
    """Coded rows with level names in place of codes, and None for a missing level."""
    if not any(levels):
        return X
    table = X.astype(object)
    for j, names in enumerate(levels):
        if names is not None:
            table[:, j] = np.array([*names, None], dtype=object)[np.nan_to_num(X[:, j], nan=-1).astype(int)]
    return table


def is_numeric(values: pd.Series) -> bool:
    return values.dtype.kind in "iufM"


@dataclass(frozen=True, eq=False)
class Encoder:
    """Fills missing cells (median, or commonest level) and turns text into codes or 0/1 columns.

    "dummies" leaves out each column's first level, as a regression needs, and "one-hot" keeps them all.
    A level that the training rows lack has every 0/1 column at 0.
    Its code is −1, or NaN where missing cells are kept.
    """

    columns: tuple[str, ...]
    levels: tuple[tuple[str, ...] | None, ...]
    fills: Floats
    text: TextAs
    constants: dict[str, float]  # the value of each column that varies by rounding at most

    @classmethod
    def fit(cls, frame: pd.DataFrame, text: TextAs, fill: bool) -> Self:
        levels: list[tuple[str, ...] | None] = []
        fills = []
        constants = {}
        for name in frame.columns:
            checkpoint()
            if is_numeric(values := frame[name]):
                numbers = as_numbers(values)
                present = numbers[~np.isnan(numbers)]
                levels.append(None)
                fills.append(np.median(present) if len(present) else 0.0)
                if is_constant(present):
                    constants[name] = float(fills[-1])
            else:
                codes, names = as_levels(values)
                levels.append(names)
                fills.append(float(np.bincount(codes[codes >= 0], minlength=1).argmax()))
        fills_or_gaps = np.where(fill, np.array(fills, dtype=float), np.nan)
        return cls(tuple(frame.columns), tuple(levels), fills_or_gaps, text, constants)

    @property
    def outputs(self) -> list[tuple[str, str]]:
        """For each encoded column, its name and the table column that it comes from."""
        outputs = []
        for column, levels in zip(self.columns, self.levels, strict=True):
            if levels is None or self.text == "codes":
                outputs.append((column, column))
            else:
                outputs += [(f"{column} = {level}", column) for level in levels[self.text == "dummies" :]]
        return outputs

    def named(self, X: Floats) -> NDArray[Any]:
        return with_names(X, self.levels) if self.text == "codes" else X

    def transform(self, frame: pd.DataFrame) -> Floats:
        if not len(frame):
            return np.empty((0, len(self.outputs)))
        blocks = [np.empty((len(frame), 0))]
        for column, levels, fill in zip(self.columns, self.levels, self.fills, strict=True):
            checkpoint()
            if levels is None:
                values = as_numbers(frame[column])
                if constant := self.constants.get(column):
                    values[np.isclose(values, constant, rtol=ROUNDING, atol=0)] = constant
            else:
                codes, names = as_levels(frame[column])
                places = {level: place for place, level in enumerate(levels)}
                values = np.array([*(places.get(name, -1) for name in names), np.nan])[codes]
                if self.text == "codes" and np.isnan(fill):
                    values[values < 0] = np.nan
            values = np.where(np.isnan(values), fill, values)[:, None]
            spread_out = levels is not None and self.text != "codes"
            blocks.append(values == np.arange(self.text == "dummies", len(levels or ())) if spread_out else values)
        return np.hstack(blocks, dtype=np.float64)


@dataclass(frozen=True, eq=False)
class Scaler:
    """z = (x − mean) / sd, column by column. A column that is constant, or is but for rounding, keeps sd = 1."""

    mean: Floats
    sd: Floats
    ddof: int = 0  # the squares were divided by n − ddof

    @classmethod
    def fit(cls, X: Floats, ddof: int = 0) -> Self:
        present = np.ma.masked_invalid(np.asarray(X, dtype=float)) if len(X) else np.ma.zeros((1, X.shape[1]))
        sd = np.where(is_constant(np.ma.filled(present, np.nan)), 1, np.ma.filled(present.std(axis=0, ddof=ddof), 1))
        return cls(np.ma.filled(present.mean(axis=0), 0.0), sd, ddof)

    @classmethod
    def identity(cls, columns: int) -> Self:
        return cls(np.zeros(columns), np.ones(columns))

    def apply(self, X: Floats) -> Floats:
        return (X - self.mean) / self.sd

    def undo(self, Z: Floats) -> Floats:
        return Z * self.sd + self.mean

    def undo_linear(self, w: Floats, b: float) -> tuple[Floats, float]:
        """wᵀz + b rewritten as a function of x."""
        return w / self.sd, float(b - (w / self.sd) @ self.mean)


def even_order(strata: Ints, seed: int) -> Ints:
    """A seeded shuffle of the rows in which every leading slice keeps the strata's proportions.

    Each stratum's first row comes first, so a sample or a training set never loses a rare class.
    """
    shuffled = np.random.default_rng(seed).permutation(len(strata))
    grouped = shuffled[np.argsort(strata[shuffled], kind="stable")]
    counts = np.bincount(strata)
    rank = np.arange(len(strata)) - np.repeat(np.cumsum(counts) - counts, counts)
    order: Ints = grouped[np.argsort(rank / np.repeat(counts, counts), kind="stable")]
    return order
