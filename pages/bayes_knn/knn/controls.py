"""What the views ask for."""

from byhand.i18n import N_, _
from byhand.lab import SCALE, SPREAD, Case, Choice, Count, Problem, Settings

from .sweep import MOST_K, largest_k

QUERY = Case("query", N_("A new case"))
METRIC = Choice(
    "metric",
    N_("Distance"),
    "euclidean",
    {
        "euclidean": N_("Euclidean (a circle)"),
        "manhattan": N_("Manhattan (a diamond)"),
        "chebyshev": N_("Chebyshev (a square)"),
    },
)
CONTROLS = (
    Count("n_neighbors", N_("k, the count of neighbours"), 7, 1, MOST_K),
    METRIC,
    Choice(
        "weights",
        N_("Each neighbour's weight"),
        "uniform",
        {"uniform": N_("The same for all"), "distance": N_("1 / distance")},
    ),
    SCALE,
    SPREAD,
)


def k_notes(problem: Problem, settings: Settings) -> list[str]:
    most = largest_k(problem)
    return [_("k stops at {n}, the count of training rows.", n=most)] if settings.n_neighbors > most else []
