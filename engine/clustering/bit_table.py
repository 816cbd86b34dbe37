"""N(x) for up to some thousands of rows: a set of rows is a whole number, with one bit for each."""

import numpy as np

from ...stopping import checkpoint
from ..arrays import Floats
from .neighbourhoods import Nearness, slack

_MOST_ROWS = 8192  # whose table takes 8 MB at most
_MOST_COLUMNS = 10
_BLOCK = 32  # rows, whose distances fit the processor's cache


def fits_bit_table(X: Floats, p: float) -> bool:
    """Other norms are too slow to measure for so many pairs."""
    return len(X) <= _MOST_ROWS and X.shape[1] <= _MOST_COLUMNS and p in (1, 2, np.inf)


class BitTable:
    """As `Neighbourhoods`. A row's *place* is its rank in the widest column, so its neighbours lie in one band."""

    def __init__(self, X: Floats, eps: float, p: float) -> None:
        spare = slack(X, eps)
        radius = eps + spare
        along = max(X.T, key=np.ptp)
        rows = along.argsort()
        along, near = along[rows], Nearness(X.take(rows, axis=0), radius, p)
        reach = radius + spare  # so that rounding leaves no neighbour out of the band
        starts, ends = along.searchsorted(along - reach).tolist(), along.searchsorted(along + reach, "right").tolist()
        self._bands: list[tuple[int, int, bytes]] = []  # of each block: its first place, a row's bytes, and the bits
        self.sizes = np.empty(len(X), dtype=np.intp)
        for top in range(0, len(X), _BLOCK):
            checkpoint()
            block = slice(top, min(top + _BLOCK, len(X)))
            bits = np.packbits(near(block, slice(starts[top], ends[block.stop - 1])), axis=1, bitorder="little")
            self._bands.append((starts[top], bits.shape[1], bits.tobytes()))
            self.sizes[rows[block]] = np.bitwise_count(bits).sum(axis=1, dtype=np.uint16)
        self._row_at: list[int] = rows.tolist()
        places = np.empty_like(rows)
        places[rows] = np.arange(len(X))
        self._place_of: list[int] = places.tolist()
        self._free = (1 << len(X)) - 1

    def newly_reached(self, q: int) -> tuple[int, ...]:
        """The rows of N(q), in order, that no call has had yet, whether as its q or in its answer."""
        block, i = divmod(self._place_of[q], _BLOCK)
        start, width, bits = self._bands[block]
        free = self._free >> start
        new = free and free & int.from_bytes(bits[i * width : (i + 1) * width], "little")
        if not new:
            return ()
        self._free ^= new << start
        reached = []
        while new:
            last = new.bit_length() - 1
            new ^= 1 << last
            if (row := self._row_at[start + last]) != q:
                reached.append(row)
        reached.sort()
        return tuple(reached)
