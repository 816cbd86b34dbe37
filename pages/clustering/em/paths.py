"""Every path of a short sequence, listed: what the forward algorithm adds up, and Viterbi picks the largest of."""

from itertools import product

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.engine.clustering.trellis import Chain
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREY, MODEL, faded
from byhand.i18n import _

MOST_PATHS = 27
_MOST_UPRIGHT = 9


def every_path(chain: Chain, codes: Ints) -> tuple[Ints, Floats]:
    """The paths (Kᵀ, T), grouped by their last state, and the probability of each together with the symbols."""
    paths = np.array(list(product(range(len(chain.startprob)), repeat=len(codes))))[:, ::-1]
    moves = chain.transmat[paths[:, :-1], paths[:, 1:]].prod(axis=1)
    return paths, chain.startprob[paths[:, 0]] * moves * chain.emissionprob[paths, codes].prod(axis=1)


def paths_plot(chain: Chain, codes: Ints, state: int | None, *, takes_largest: bool) -> Plot:
    """It marks those that end in `state`, or with None, all of them."""
    paths, chances = every_path(chain, codes)
    places = np.arange(len(paths))
    counted = np.full(len(paths), True) if state is None else paths[:, -1] == state
    x = Axis(_("path of states"), (-0.6, len(paths) - 0.4), ticks=["".join(map(str, path + 1)) for path in paths])
    title = _("All {n} paths up to time {t}", n=len(paths), t=len(codes))
    plot = Plot(title, x, Axis.over(_("probability"), chances, [0]))
    plot.layout["xaxis"] |= {"tickangle": 0 if len(paths) <= _MOST_UPRIGHT else -90, "tickfont": {"size": 11}}
    plot.layout["meta"] = {"fits": [460, 180]}

    def draw(which: Ints, color: str, name: str = "") -> None:
        plot.boxes(which - 0.38, which + 0.38, 0, chances[which], color, name)

    draw(places, faded(GREY, 0.25))
    if takes_largest:
        draw(places[counted], faded(GREY, 0.8), _("compared"))
        draw(places[counted][[chances[counted].argmax()]], ERROR if state is None else MODEL, _("the largest"))
    else:
        draw(places[counted], MODEL, _("added up"))
    return plot
