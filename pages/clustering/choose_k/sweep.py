"""k-means and a mixture for each K, and the K that each of four rules picks."""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering import GaussianMixture, KMeans
from byhand.engine.clustering.scores import Gap, Silhouette, elbow, gap_statistic, silhouette
from byhand.engine.clustering.selection import mixture_sweep
from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.lab import Problem, Settings
from byhand.lazy import lazy

from ..flat import Flat

RESTARTS = 3
REFERENCES = 8
MOST_COLUMNS_FOR_MATRICES = 30


@dataclass(frozen=True, eq=False)
class Sweep:
    """Lists run over K = 1, 2, … Each part is worked out when it is first asked for."""

    Z: Floats
    most: int
    covariance_type: str
    seed: int

    @classmethod
    def of(cls, problem: Problem, settings: Settings) -> "Sweep":
        def build() -> Sweep:
            distinct = len(np.unique(problem.Z, axis=0))
            if distinct < 3:
                raise InputError(N_("Choosing K needs at least 3 different rows, and there are {n}."), n=distinct)
            Z, kind = problem.Z[:, np.ptp(problem.Z, axis=0) > 0], settings.covariance_type
            kind = "diag" if Z.shape[1] > MOST_COLUMNS_FOR_MATRICES and kind != "spherical" else kind
            return cls(Z, min(settings.max_clusters, distinct - 1), kind, settings.random_state)

        return problem.cached(("sweep", settings.max_clusters, settings.covariance_type, settings.random_state), build)

    @lazy
    def kmeans(self) -> list[KMeans]:
        """Each K's clusters are renumbered to follow those of the K before, so that they keep their colours."""
        fits = [KMeans(1, random_state=self.seed).fit(self.Z)]
        for k in range(2, self.most + 1):
            found = KMeans(k, n_init=RESTARTS, random_state=self.seed).fit(self.Z)
            shared = np.bincount(fits[-1].labels_ * k + found.labels_, minlength=k * k).reshape(k, k)
            order = np.empty(k, dtype=np.intp)
            for _match in range(k):
                old, new = divmod(int(shared.argmax()), k)
                order[old], shared[old], shared[:, new] = new, -1, -1
            found.cluster_centers_, found.labels_ = found.cluster_centers_[order], order.argsort()[found.labels_]
            fits.append(found)
        return fits

    @lazy
    def inertias(self) -> list[float]:
        return [fit.inertia_ for fit in self.kmeans]

    @lazy
    def silhouettes(self) -> dict[int, Silhouette]:
        return {fit.n_clusters: silhouette(self.Z, fit.labels_) for fit in self.kmeans[1:]}

    @lazy
    def widths(self) -> Floats:
        """The mean silhouettes, with NaN for K = 1."""
        return np.array([np.nan, *(found.score for found in self.silhouettes.values())])

    @lazy
    def gap(self) -> Gap:
        return gap_statistic(self.Z, self.inertias, REFERENCES, self.seed)

    @lazy
    def mixtures(self) -> list[GaussianMixture]:
        return mixture_sweep(self.Z, [fit.cluster_centers_ for fit in self.kmeans], self.covariance_type)

    @lazy
    def bics(self) -> Floats:
        """NaN where a component collapsed, since its likelihood then measures the floor and not the data."""
        return np.array([np.nan if fit.collapsed_.any() else fit.bic(self.Z) for fit in self.mixtures])

    @lazy
    def picks(self) -> dict[str, int]:
        picks = {"elbow": elbow(self.inertias), "silhouette": int(np.nanargmax(self.widths)) + 1, "gap": self.gap.best}
        return picks | ({} if np.isnan(self.bics).all() else {"bic": int(np.nanargmin(self.bics)) + 1})

    @property
    def favourite(self) -> int:
        return 1 if self.gap.best == 1 else Counter(self.picks.values()).most_common(1)[0][0]


def common_notes(problem: Problem, settings: Settings, sweep: Sweep) -> list[str]:
    few = _("There are too few different rows for K above {k}.", k=sweep.most)
    return Flat.of(problem).notes + [few] * (sweep.most < settings.max_clusters)
