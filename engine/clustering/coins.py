"""The three coins. Coin A lands heads with probability π and picks coin B (heads: p) or else coin C (heads: q).

Only the second toss is seen.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..arrays import Floats, Ints
from ..errors import N_, InputError
from ..probability import log
from .em import Shares, expected_log


class Coins(NamedTuple):
    pi: float
    p: float
    q: float


@dataclass(frozen=True, eq=False)
class ThreeCoins:
    tosses: Ints  # 1 for heads, 0 for tails

    def e_step(self, params: Coins) -> Shares:
        """μⱼ = P(coin B | yⱼ) is the first row of the responsibilities."""
        table = self._log_joint(params)
        if np.isneginf(table).all(axis=0).any():
            raise InputError(N_("These tosses are impossible at this start. Move π, p and q away from 0 and 1."))
        return Shares.of(table)

    def m_step(self, posterior: Shares, params: Coins) -> Coins:
        """π = Σμⱼ / n, p = Σμⱼyⱼ / Σμⱼ and q = Σ(1 − μⱼ)yⱼ / Σ(1 − μⱼ)."""
        heads, tails = (posterior.responsibilities @ (self.tosses == side) for side in (1, 0))
        uses = heads + tails
        p, q = np.divide(heads, uses, out=np.array(params[1:], dtype=float), where=uses > 0)
        return Coins(float(uses[0] / uses.sum()), float(p), float(q))

    def q(self, params: Coins, posterior: Shares) -> float:
        return expected_log(posterior.responsibilities, self._log_joint(params))

    def _log_joint(self, params: Coins) -> Floats:
        pi, p, q = params
        return log(np.array([[pi * (1 - p), pi * p], [(1 - pi) * (1 - q), (1 - pi) * q]])).take(self.tosses, axis=1)
