"""The code behind this topic's steps."""

from byhand.engine.bayes.columns import naive_bayes_steps
from byhand.engine.bayes.words import bernoulli_steps, multinomial_steps
from byhand.engine.neighbors.kd_tree import kd_search_steps, kd_tree_steps
from byhand.engine.neighbors.vote import knn_average
from byhand.i18n import N_
from byhand.lab.tracing import Algorithm, Moment, NotTracedError, Trace

_ESTIMATES = N_("The code estimates the factors, which the working then multiplies.")


def _words(trace: Trace, step: int) -> Moment:
    """Every word's factor comes from the same lines."""
    return trace.of(multinomial_steps, bernoulli_steps).yielded(2 if step else 1)


def _vote(trace: Trace, step: int) -> Moment:
    """The call for the one new point, among those that draw the picture."""
    for call in trace.calls:
        if call.argument("x").shape[0] == 1:
            return call.end
    raise NotTracedError


def _kd_tree(trace: Trace, step: int) -> Moment:
    """A step for each node, and then for each move. Searches before the last only choose where the probe starts."""
    building = trace.of(kd_tree_steps)
    if step <= len(building.yields):
        return building.yielded(step)
    return trace.of(kd_search_steps, call=-1).yielded(step - len(building.yields))


NAIVE_BAYES = Algorithm(naive_bayes_steps, first=0, note=_ESTIMATES)
WORD_COUNTS = Algorithm(multinomial_steps, bernoulli_steps, at=_words, note=_ESTIMATES)
NEIGHBOURS = Algorithm(knn_average, at=_vote, in_frames=True)
KD_TREE = Algorithm(kd_tree_steps, kd_search_steps, at=_kd_tree, points=("q",), hiding=("tree", "regions", "path"))
