"""The code behind this topic's steps."""

from byhand.engine.trees.growth import cart_steps, grow
from byhand.engine.trees.pruning import weakest_link_steps
from byhand.engine.trees.quinlan import multiway_steps
from byhand.engine.trees.textbook_pruning import post_prune, pre_prune, prune_by_penalty
from byhand.i18n import N_
from byhand.lab.tracing import Algorithm, Moment, Trace


def _growth(trace: Trace, step: int) -> Moment:
    """ID3 and C4.5 choose for a whole depth at once. CART's search, in `grow`, is over before its first step."""
    if trace.all_of(multiway_steps):
        moment = trace.of(multiway_steps).yielded(step)
        return moment.since("depth") if step else moment
    return trace.of(cart_steps).round(step) if step else trace.of(grow).start


SPLIT_SEARCH = Algorithm(
    grow,
    at=lambda trace, step: trace.of(grow).set("gain"),
    note=N_("The code scores every cut at once, and keeps the best. Its losses and gain are the working's times N."),
)
GROWTH = Algorithm(multiway_steps, cart_steps, grow, at=_growth)
WEAKEST_LINK = Algorithm(weakest_link_steps, first=0)
PRUNING = Algorithm(prune_by_penalty, pre_prune, post_prune)
