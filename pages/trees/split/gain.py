"""One split's gain, worked out and set against the best."""

import numpy as np

from byhand.i18n import _
from byhand.lab import Worked

from .search import Search


def gain_lines(search: Search, i: int) -> list[Worked]:
    return search.parting(i).binary_lines(_("Gain of “{test}”", test=search.question(i)))


def verdict(search: Search, i: int) -> str:
    winner, gain = search.winner, search.own.found.gain[i]
    values = {"test": search.question(i), "gain": round(gain, 12)}
    if np.isclose(gain, winner.best_gain, 1e-9, 1e-12):
        return _("“{test}” gains {gain}. No split of any column gains more.", **values)
    best = search.names.condition(winner.left(winner.found.best))
    return _(
        "“{test}” gains {gain}. The best split is “{best}”, with {top}.", best=best, top=winner.best_gain, **values
    )
