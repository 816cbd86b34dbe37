"""The code behind this topic's steps."""

from byhand.engine.clustering.agglomerative import agglomerative_steps
from byhand.engine.clustering.dbscan import dbscan_steps
from byhand.engine.clustering.em import em_steps
from byhand.engine.clustering.kmeans import kmeans_steps
from byhand.engine.clustering.lloyd import lloyd_steps
from byhand.engine.clustering.seeding import plus_plus_steps
from byhand.engine.clustering.trellis import backward, forward, viterbi
from byhand.i18n import N_
from byhand.lab.tracing import YIELD, Algorithm, Call, Moment, Trace

_COLUMNS = N_("The code works in logs, and fills a whole column of the trellis at once.")


def _kmeans(trace: Trace, step: int) -> Moment:
    """Each seed of k-means++, or else one step for the start, and then Lloyd's."""
    is_seeded = trace.settings.init == "plus-plus"
    seeds = len(trace.of(plus_plus_steps, call=-1).yields) if is_seeded else 0
    if step <= seeds:
        return trace.of(plus_plus_steps, call=-1).yielded(step)
    if step == 1:
        return trace.of(kmeans_steps).yielded(1)
    return trace.of(lloyd_steps).yielded(step - (seeds or 1))


def _em(trace: Trace, step: int) -> Moment:
    """E-steps are odd and M-steps even. The loop has each E-step's result before it yields the M-step before."""
    call, iteration = trace.of(em_steps, call=-1), (step + 1) // 2
    if step == 0:
        return Moment(call, 0)
    return call.set("posterior", iteration) if step % 2 else call.set("params", iteration + 1)


def _size(call: Call) -> tuple[int, int]:
    """States and times."""
    return call.argument("chain.startprob").shape[0], call.argument("o").shape[0]


def _column(call: Call, done: int, name: str, table: str) -> Moment:
    """The column that follows `done` others. A long sequence takes its moves in pairs, so only its table is shown."""
    if len(call.settings_of[name]) == _size(call)[1] - 1:
        return call.set(name, done).since("log_ab")
    return call.set(table, len(call.settings_of[table])).alone()


def _forward_backward(trace: Trace, step: int) -> Moment:
    ahead = trace.of(forward)
    K, T = _size(ahead)
    if step <= K:
        return ahead.set("log_alpha_1")
    if step <= K * T:
        return _column(ahead, (step - 1) // K, "log_next", "log_alphas")
    if step == K * T + 1:
        return ahead.end.since("log_alphas")
    back, done = trace.of(backward), (step - K * T - 2) // K + 1
    return _column(back, done, "log_earlier", "log_betas") if done < T else back.end.since("log_betas")


def _viterbi(trace: Trace, step: int) -> Moment:
    call = trace.of(viterbi)
    K, T = _size(call)
    if step <= K:
        return call.set("log_delta_1")
    return _column(call, (step - 1) // K, "log_next", "log_delta") if step <= K * T else call.end.since("log_delta")


KMEANS = Algorithm(
    lloyd_steps,
    kmeans_steps,
    plus_plus_steps,
    at=_kmeans,
    points=("mu", "yield.centers"),
    hiding=("before", "clusters", "limits"),
)
PLUS_PLUS = Algorithm(plus_plus_steps, at=lambda trace, step: trace.of(plus_plus_steps).yielded(step))
EM = Algorithm(em_steps, at=_em, points=("params.means",), hiding=("e_step",))
FORWARD_BACKWARD = Algorithm(forward, backward, at=_forward_backward, note=_COLUMNS)
BEST_PATH = Algorithm(viterbi, at=_viterbi, note=_COLUMNS)
LINKAGE = Algorithm(agglomerative_steps)
DENSITY = Algorithm(dbscan_steps, until=YIELD, first=0, hiding=("N",))
