"""A table as trees take it: numbers, text and missing cells."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np

from ...lazy import lazy
from ...stopping import checkpoint
from ..arrays import Bools, Floats, Ints, Labels, as_matrix, check_real, check_shape
from ..errors import N_, InputError


class Coded(NamedTuple):
    """A table whose text is numbered already. A model takes it in place of X, and keeps its order of levels."""

    values: Floats
    levels: tuple[tuple[str, ...] | None, ...]


@dataclass(frozen=True, eq=False)
class Coding:
    """Turns a table into floats: a text cell becomes its index in `levels`, and a missing or unseen one NaN."""

    levels: tuple[tuple[str, ...] | None, ...]  # sorted, and None for a column of numbers

    @classmethod
    def learn(cls, X: Any) -> tuple[Self, Floats]:
        """The coding of a training table, and that table coded. A column with any text in it is a text column."""
        if isinstance(X, Coded):
            return cls(X.levels), as_matrix(X.values, allow_missing=True)
        cells = _cells(X)
        check_shape(cells.shape)
        levels = (
            tuple(sorted({str(cell) for cell in column if not _is_missing(cell)}))
            if cells.dtype == object and any(isinstance(cell, str) for cell in column)
            else None
            for column in cells.T
        )
        coding = cls(tuple(levels))
        return coding, coding.encode(cells)

    @lazy
    def is_text(self) -> Bools:
        return np.array([levels is not None for levels in self.levels])

    def encode(self, X: Any) -> Floats:
        if isinstance(X, Coded):
            return as_matrix(X.values, len(self.levels), allow_missing=True)
        cells = _cells(X)
        check_shape(cells.shape, len(self.levels))
        if self.is_text.any():
            cells = cells.astype(object)
            for j, levels in enumerate(self.levels):
                if levels is not None:
                    index = {level: code for code, level in enumerate(levels)}
                    cells[:, j] = [None if _is_missing(cell) else index.get(str(cell)) for cell in cells[:, j]]
        return as_matrix(cells, len(self.levels), allow_missing=True)

    def require_numbers(self) -> None:
        if self.is_text.any():
            raise InputError(N_("A surface needs columns of numbers, but this model was fitted on text."))


@dataclass(frozen=True, eq=False)
class Columns:
    """The training table, sorted once. A cell's rank is its place among the column's distinct values, or bins."""

    values: Floats  # (d, n)
    ranks: Ints  # (d, n); a missing cell has the rank `missing`, above all others
    order: Ints  # (d, n): the rows, by rising rank
    low: Floats  # (d, 2**bits): the least value of each rank, and infinity for `missing`
    high: Floats  # the greatest, which differs only in a binned column
    bits: int
    is_text: Bools
    has_text: bool
    has_missing: bool
    has_ties: bool

    @classmethod
    def of(cls, X: Floats, is_text: Bools | None = None, max_bin: int | None = None) -> Self:
        """Rank a coded table (n, d). A column of more than `max_bin` numbers is cut into bins of equal counts."""
        values = np.ascontiguousarray(X.T)
        is_text = np.zeros(len(values), dtype=bool) if is_text is None else is_text
        order, known = values.argsort(axis=1), np.count_nonzero(~np.isnan(values), axis=1)  # NaN is sorted last
        present = [rows[:count] for rows, count in zip(order, known.tolist(), strict=True)]
        ranked = [_ranked(values[j].take(rows), None if is_text[j] else max_bin) for j, rows in enumerate(present)]
        counts = [len(least) for _, least, _ in ranked]
        has_missing = bool(known.min() < len(X))
        bits = (max(counts) - 1 + has_missing).bit_length()
        ranks = np.full(values.shape, (1 << bits) - 1)
        low, high = np.full((2, len(values), 1 << bits), np.inf)
        for j, (rank, least, greatest) in enumerate(ranked):
            ranks[j][present[j]], low[j, : counts[j]], high[j, : counts[j]] = rank, least, greatest
        has_text, has_ties = bool(is_text.any()), min(counts) < len(X)
        return cls(values, ranks, order, low, high, bits, is_text, has_text, has_missing, has_ties)

    @lazy
    def keys(self) -> Ints:
        return ranks_by_column(self.ranks.copy(), self.bits)

    @lazy
    def sorted_keys(self) -> Ints:
        """Equals `np.sort(self.keys, axis=None)`."""
        return np.concatenate([keys.take(rows) for keys, rows in zip(self.keys, self.order, strict=True)])

    @property
    def missing(self) -> int:
        """−1, which no cell has, if the table is complete."""
        return (1 << self.bits) - 1 if self.has_missing else -1

    def is_missing(self, keys: Ints) -> Bools:
        """For keys whose low bits are a rank."""
        gap: Bools = keys % (1 << self.bits) == self.missing
        return gap


def ranks_by_column(ranks: Ints, bits: int) -> Ints:
    """Make keys of `ranks` (k, entries), in place, that sort by column and then by rank: column << bits | rank."""
    ranks += np.arange(0, len(ranks) << bits, 1 << bits)[:, None]
    return ranks


def _ranked(column: Floats, max_bin: int | None) -> tuple[Ints, Floats, Floats]:
    """For values in rising order: the rank of each, and the least and the greatest value of each rank."""
    checkpoint()
    is_new = np.ones(len(column), dtype=bool)
    np.not_equal(column[1:], column[:-1], out=is_new[1:])
    distinct, rank = column[is_new], is_new.cumsum() - 1
    if max_bin is None or len(distinct) <= max_bin:
        return rank, distinct, distinct
    counts = np.bincount(rank)
    # A value goes by the middle of its run, so that a very common one does not swallow its neighbours.
    quantile = (2 * counts.cumsum() - counts) * max_bin // (2 * len(column))
    _, first, bins = np.unique(quantile, return_index=True, return_inverse=True)
    return bins[rank], distinct[first], distinct[np.append(first[1:], len(distinct)) - 1]


def _cells(X: Any) -> Labels:
    """An array of numbers where X holds only those, and otherwise of objects."""
    check_real(X, "X")
    try:
        cells = np.asarray(X)
    except ValueError:
        raise InputError(N_("Every row of X must have the same number of cells.")) from None
    if cells.dtype.kind in "biuf":
        return cells
    return np.asarray(X.to_numpy(dtype=object, na_value=None) if hasattr(X, "to_numpy") else X, dtype=object)


def _is_missing(cell: Any) -> bool:
    return cell is None or (isinstance(cell, float | np.floating) and cell != cell)
