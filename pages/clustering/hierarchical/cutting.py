"""The cut across the dendrogram, and the scene and script that both views build around it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Ints
from byhand.engine.clustering.agglomerative import cut
from byhand.figures import Plot
from byhand.figures.clustering.dendrogram import dendrogram
from byhand.i18n import N_, _
from byhand.lab import Frame, Position, Scene, Settings
from byhand.lab.scene import MOST_FRAMES
from byhand.lab.script import literal
from byhand.lazy import lazy

from ..common import N_CLUSTERS
from .merges import Merges

COUNT = replace(N_CLUSTERS, clears=("cut",), rewinds=True)
HEIGHT = Position("cut", N_("Height of the cut"), rewinds=True)


@dataclass(frozen=True, eq=False)
class Cut:
    merges: Merges
    count: int  # of the clusters below it
    height: float
    placed: bool  # by its height, which then decides the count

    @classmethod
    def of(cls, merges: Merges, settings: Settings) -> "Cut":
        n = len(merges.table)
        heights = merges.tree.heights[n:]
        if settings.cut is not None:
            return cls(merges, 1 + int(np.sum(heights >= settings.cut)), settings.cut, placed=True)
        count = min(settings.n_clusters, n)
        ladder = np.concatenate([[0], heights, [1.1 * heights[-1]]])
        return cls(merges, count, float(ladder[n - count : n - count + 2].mean()), placed=False)

    @lazy
    def labels(self) -> Ints:
        return cut(self.merges.tree.children, self.count)

    def dendrogram(self, step: int) -> Plot:
        return dendrogram(self.merges.tree, self.merges.names, self.labels, step, self.height)

    def scene(self, frame: Callable[[int], Frame], notes: Sequence[str] = ()) -> Scene:
        """A step for each merge. It opens on the last merge below the cut."""
        n = len(self.merges.table)
        below = n - self.count
        values = {"height": self.height, "k": self.count}
        note = _("Clusters below the cut at height {height}: {k}.", **values)
        if 1 < self.count < n and np.isclose(self.merges.height(below), self.merges.height(below + 1), 1e-12, 0):
            note = _("Merges tie at height {height}, so their order decides these {k} clusters.", **values)
        in_effect = {"n_clusters": self.count} if self.placed else {}
        return Scene(_played(n, below), frame, start=below, in_effect=in_effect, notes=[note, *notes])

    def script(self, source: str) -> str:
        """`source` is the Python for what SciPy clusters."""
        return f"""
            from scipy.cluster.hierarchy import fcluster, linkage
            {"from scipy.spatial.distance import squareform" * self.merges.given}

            tree = linkage({source}, {literal(self.merges.linkage)})
            result = {{"heights": tree[:, 2], "labels": fcluster(tree, {self.count}, "maxclust")}}
            print(result)
        """


def _played(n: int, opening: int) -> list[int]:
    """The last merges matter most, so a long run is thinned in the middle."""
    third = MOST_FRAMES // 3
    middle = np.linspace(0, n - 1, third if n > MOST_FRAMES else n).round().astype(int).tolist()
    return sorted({opening, *range(min(third, n)), *middle, *range(max(n - third, 0), n)})
