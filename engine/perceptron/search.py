"""Which mistake is corrected next, and when to give up.

A row's margin is y(f·v + b). In the primal form f is the row and v is w. In the dual, f is its row of the Gram matrix
and v is αy. A margin no larger than the row's `noise` is 0 but for rounding, and so is a mistake.
"""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from ...stopping import checkpoint
from ..arrays import Floats

Stop = Literal["", "converged", "cycle", "stalled", "cap"]

_WINDOW = 48  # rows whose margins are found at once, just after a mistake
_ZERO = np.broadcast_to(0.0, ())  # an array is sooner compared with an array than with a number
_SAME = 1000  # times the noise: the grain at which margins are compared with earlier ones


class Search:
    stop: Stop = ""
    n_iter = 0

    def next_mistake(self, v: Floats, b: float) -> int | None:
        """None ends the run, and `stop` then says why."""
        raise NotImplementedError


class InOrder(Search):
    """As on paper. The rows of `order` are tried in turn, round and round. If none is a mistake, the first row that is.

    The run has a `cycle` if it comes back to where it stood after `cycle_start` corrections.
    """

    def __init__(self, F: Floats, y: Floats, noise: Floats, order: Sequence[int], cap: int) -> None:
        self._F, self._y, self._noise, self._cap = F, y, noise, cap
        self._order = np.array(order, dtype=int)
        self._place = 0
        self._seen: dict[tuple[int, bytes], int] = {}
        self.cycle_start: int | None = None

    def next_mistake(self, v: Floats, b: float) -> int | None:
        margins = self._y * (self._F @ v + b)
        is_mistake = margins <= self._noise
        if not is_mistake.any():
            self.stop = "converged"
            return None
        listed = np.flatnonzero(is_mistake[self._order])
        if len(listed):
            self._place = int(listed[np.searchsorted(listed, self._place) % len(listed)])
        # The margins fix w and b, and with the place in the order they fix all that follows.
        state = (self._place, (np.round(margins / (_SAME * self._noise)) + 0.0).tobytes())
        if state in self._seen:
            self.stop, self.cycle_start = "cycle", self._seen[state]
            return None
        if self.n_iter == self._cap:
            self.stop = "cap"
            return None
        self._seen[state] = self.n_iter
        self.n_iter += 1
        if not len(listed):
            return int(is_mistake.argmax())
        self._place += 1
        return int(self._order[self._place - 1])


class Passes(Search):
    """As in scikit-learn: pass after pass over the rows, which `rng` shuffles if it is given.

    It has stalled after `patience` passes in a row whose mean loss, max(0, −margin), is not `tol` below the least.
    """

    _order: list[int]  # of the rows in this pass
    _place: int  # in that order, of the next row to try

    def __init__(
        self,
        F: Floats,
        y: Floats,
        noise: Floats,
        rng: np.random.Generator | None,
        cap: int,
        tol: float | None,
        patience: int,
    ) -> None:
        self._signed = np.column_stack([y[:, None] * F, y, -noise])  # times (v, b, 1), the margins less their noise
        self._weights = np.ones(F.shape[1] + 2)
        self._v = self._weights[:-2]
        self._rng, self._cap, self._tol, self._patience = rng, cap, tol, patience
        self._least_loss = np.inf
        self._idle_passes = 0
        self._begin_pass()

    def next_mistake(self, v: Floats, b: float) -> int | None:
        weights, window = self._weights, _WINDOW
        self._v[...] = v
        weights[-2] = b
        # Equals trying the rows one at a time, since the weights stand still until the first mistake.
        while not self.stop:
            start = self._place
            margins = self._rows[start : start + window].dot(weights)
            first: int = (margins <= _ZERO).tobytes().find(1)  # the first True, or −1
            if first >= 0:
                self._losses.append(-margins.item(first))
                self._place = start + first + 1
                return self._order[start + first]
            if start + window >= len(self._rows):
                self._end_pass()
            else:
                self._place += window
                window = min(4 * window, len(self._rows))
        return None

    def _begin_pass(self) -> None:
        checkpoint()
        n = len(self._signed)
        order = self._rng.permutation(n) if self._rng else np.arange(n)
        self._order = order.tolist()
        self._rows = self._signed.take(order, axis=0) if self._rng else self._signed
        self._place = 0
        self._losses: list[float] = []
        self.n_iter += 1

    def _end_pass(self) -> None:
        loss = sum(self._losses) / len(self._signed)
        is_idle = self._tol is not None and loss > self._least_loss - self._tol
        self._idle_passes = self._idle_passes + 1 if is_idle else 0
        self._least_loss = min(loss, self._least_loss)
        if not self._losses:
            self.stop = "converged"
        elif self._idle_passes == self._patience:
            self.stop = "stalled"
        elif self.n_iter == self._cap:
            self.stop = "cap"
        else:
            self._begin_pass()
