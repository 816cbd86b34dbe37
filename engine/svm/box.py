"""Where each α stands in the box 0 ≤ α ≤ C, kept up from step to step so that SMO finds its next pair quickly."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..arrays import Floats
from .dual import can_fall, can_rise
from .gram import Gram
from .joint_move import MOST_JOINT, joint_move, most_at_odds

LARGEST_TERM = 1e13  # in a score whose terms are larger, rounding is no longer small beside the margin of 1
_PATIENCE = 12  # steps that end inside the box
_NEARLY = 1 + 1e-12
_TIE = 1e-10  # between two E


class Violator(NamedTuple):
    i: int
    violation: float  # the largest of the slopes
    slopes: Floats  # (n,): Eⱼ − Eᵢ, and −∞ where j cannot fall


class Box:
    """SMO's working state. A move makes a new α, so those that records hold never change."""

    def __init__(
        self, K: Gram, y: Floats, C: float, alpha: Floats, by_hand: Sequence[tuple[int, int]] | None = None
    ) -> None:
        self._is_on_paper = by_hand is not None
        self.named_pairs = list(by_hand or ())
        self._K = K
        self._y = y
        self._C = float(C)
        self._alpha = alpha
        self._half_diagonal = K.diagonal / 2
        self._sizes = np.maximum(K.diagonal, K.typical * 1e-2)  # of each row's kernel values, even at the origin
        # Adding 0 or ±∞ hides the points that cannot move that way, and is quicker than a mask.
        self._no_rise = np.where(can_rise(y, C, alpha), 0, np.inf)
        self._no_fall = np.where(can_fall(y, C, alpha), 0, -np.inf)
        self._free = set(np.flatnonzero(self._no_rise == self._no_fall).tolist())
        self._zigzags = 0
        self._largest_term = 0.0

    def worst_kkt_violator(self, E: Floats) -> Violator:
        """The first i of least E among those that can rise. Its violation is max Eⱼ − Eᵢ over the j that can fall."""
        i = int((E + self._no_rise).argmin())
        slopes = E + self._no_fall
        slopes -= E.item(i)
        return Violator(i, slopes.item(slopes.argmax()), slopes)

    def next_pair(self, worst: Violator, E: Floats) -> tuple[int, int]:
        """The worst violator and its best partner. On paper: the named pairs in turn, and then the farthest."""
        if not self._is_on_paper:
            return worst.i, self.best_partner(worst)
        return self.named_pairs.pop(0) if self.named_pairs else self.farthest_pair(E)

    def best_partner(self, worst: Violator) -> int:
        """Of the j that can fall and have Eⱼ > Eᵢ, the first with the largest (Eⱼ − Eᵢ)² / η.

        That is twice what an unclipped step adds to W. It is LIBSVM's choice; Platt's is the largest |Eⱼ − Eᵢ|.
        """
        i, _, slopes = worst
        half_etas = self._half_diagonal - self._K.row(i)
        half_etas += self._half_diagonal.item(i)
        np.maximum(half_etas, self._K.least_eta(i) / 2, out=half_etas)
        gains = np.abs(slopes)
        gains *= slopes
        gains /= half_etas
        return int(gains.argmax())

    def farthest_pair(self, E: Floats) -> tuple[int, int]:
        """The first i of least E among those that can rise, and the first j of most E among those that can fall."""
        rising, falling = E + self._no_rise, E + self._no_fall
        return int((rising <= rising.min() + _TIE).argmax()), int((falling >= falling.max() - _TIE).argmax())

    def add(self, changes: dict[int, float]) -> Floats:
        """α with the pair's two changes added. An α that all but reaches 0 or C is put exactly there."""
        self._alpha = alpha = self._alpha.copy()
        clipped = False
        for k in changes:
            old, change = alpha.item(k), float(changes[k])
            edge = self._C if change > 0 else 0.0
            room, move = abs(edge - old), abs(change)
            self._put(k, edge if room <= move * _NEARLY else old + change)
            clipped = clipped or room <= move
        self._zigzags += not clipped
        i, j = changes
        self._largest_term = move * max(self._sizes.item(i), self._sizes.item(j))
        return alpha

    def pairs_are_zigzagging(self) -> bool:
        """Whether the unclipped steps since the last joint move number a dozen, and one for each point to move."""
        if self._is_on_paper or len(self._free) < 2:
            return False
        return self._zigzags >= _PATIENCE and self._zigzags >= min(len(self._free), MOST_JOINT)

    def move_free_points_together(self, E: Floats) -> tuple[Floats, Floats]:
        """The α and E that many steps among the free points alone would head for, by `joint_move`."""
        free = most_at_odds(np.array(sorted(self._free)), E)
        rows = np.array([self._K.row(k) for k in free.tolist()])
        y, old = self._y[free], self._alpha[free]
        new = joint_move(rows[:, free], y, self._C, old, E[free])
        self._alpha = self._alpha.copy()
        for k, value in zip(free.tolist(), new.tolist(), strict=True):
            self._put(k, value)
        self._zigzags = 0
        self._largest_term = float(new @ self._K.diagonal[free])
        return self._alpha, E + (y * (new - old)) @ rows

    def rounding_swamps_the_margin(self) -> bool:
        """Whether the last move brought terms αK of 10¹³ or more into the scores."""
        return not self._largest_term < LARGEST_TERM

    def _put(self, k: int, value: float) -> None:
        self._alpha[k] = value
        rises, falls = value < self._C, value > 0
        if self._y.item(k) < 0:
            rises, falls = falls, rises
        self._no_rise[k] = 0.0 if rises else np.inf
        self._no_fall[k] = 0.0 if falls else -np.inf
        if rises and falls:
            self._free.add(k)
        else:
            self._free.discard(k)
