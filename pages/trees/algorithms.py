"""The code behind this topic's steps."""

from itertools import accumulate

from byhand.engine.trees.growth import cart_steps, grow
from byhand.engine.trees.pruning import weakest_link_steps
from byhand.engine.trees.quinlan import multiway_steps
from byhand.engine.trees.textbook_pruning import post_prune, pre_prune, prune_by_penalty
from byhand.i18n import N_
from byhand.lab.tracing import Algorithm, Moment, Trace

_CUTS = ("cuts", "best.children", "best.rounding")


def _best_first(trace: Trace, step: int) -> Moment:
    """The search, in `grow`, is over before the first step."""
    return trace.of(cart_steps).round(step) if step else trace.of(grow).start


def _by_level(trace: Trace, step: int) -> Moment:
    """Each family chooses for a whole depth at once, so a split's lines are those of its depth."""
    call = trace.of(multiway_steps, grow)
    if not step:
        return call.start
    if call.source.function is multiway_steps:
        return call.yielded(step).since("depth")
    splits = accumulate(int(worth.entries.sum()) for worth in call.values_of("worth"))
    depths = 1 + sum(so_far < step for so_far in splits)
    return call.set("worth", depths).since("_depth")


SPLIT_SEARCH = Algorithm(
    grow,
    at=lambda trace, step: trace.of(grow).set("gain"),
    hiding=_CUTS,
    note=N_("The code scores every cut at once, and keeps the best. Its losses and gain are the working's times N."),
)
CART = Algorithm(cart_steps, grow, at=_best_first, note=N_("Step 0 shows grow, which searches for the splits."))
ANY_FAMILY = Algorithm(
    multiway_steps,
    grow,
    at=_by_level,
    hiding=_CUTS,
    note=N_("In the code, entropies are in bits, and CART's gain is N times the fall in Gini."),
)
WEAKEST_LINK = Algorithm(
    weakest_link_steps, first=0, note=N_("In the code, a leaf's cost is weighted by its share of the rows.")
)
PRUNING = Algorithm(prune_by_penalty, pre_prune, post_prune)
