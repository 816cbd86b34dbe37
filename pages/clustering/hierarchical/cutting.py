"""The cut across the dendrogram, and the scene and script that the views build around it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Ints
from byhand.engine.clustering.agglomerative import cut
from byhand.figures import Plot
from byhand.figures.clustering.dendrogram import dendrogram, merged_so_far
from byhand.i18n import N_, _
from byhand.lab import Choice, Frame, Position, Scene, Settings
from byhand.lab.brevity import short
from byhand.lab.counters import MERGE
from byhand.lab.scene import MOST_FRAMES
from byhand.lab.script import joined, literal
from byhand.lazy import lazy

from ..common import N_CLUSTERS
from .merges import MOST_IN_ORDER, Merges
from .solution import outline
from .working import Working

COUNT = replace(N_CLUSTERS, clears=("cut",), rewinds=True)
HEIGHT = Position("cut", N_("Height of the cut"), rewinds=True)
METRIC = Choice(
    "metric",
    N_("Distance"),
    "euclidean",
    {"euclidean": N_("Euclidean"), "manhattan": N_("Manhattan")},
    when={"linkage": ("single", "complete", "average")},
    advanced=True,
)
TIES = Choice(
    "ties",
    N_("Of tied pairs, merge"),
    "any",
    {"any": N_("Whichever is found first"), "first": N_("The one with the earliest row")},
    advanced=True,
)


@dataclass(frozen=True, eq=False)
class Cut:
    working: Working
    count: int  # of the clusters below it
    height: float
    placed: bool  # by its height, which then decides the count

    @classmethod
    def of(cls, working: Working, settings: Settings) -> "Cut":
        merges = working.merges
        n = len(merges.table)
        heights = merges.tree.heights[n:]
        if settings.cut is not None:
            return cls(working, 1 + int(np.sum(heights >= settings.cut)), settings.cut, placed=True)
        count = min(settings.n_clusters, n)
        ladder = np.concatenate([[0], heights, [1.1 * heights[-1]]])
        return cls(working, count, float(ladder[n - count : n - count + 2].mean()), placed=False)

    @property
    def merges(self) -> Merges:
        return self.working.merges

    @lazy
    def labels(self) -> Ints:
        return cut(self.merges.tree.children, self.count)

    def dendrogram(self, step: int) -> Plot:
        tree, working = self.merges.tree, self.working
        plot = dendrogram(tree, [short(name, 10) for name in working.names], self.labels, step, self.height)
        plot.mark(
            working.marks(self.merges.everyone), tree.xs[: len(working.names)], tree.heights[: len(working.names)]
        )
        return plot

    def before(self, step: int) -> Plot:
        return merged_so_far(self.merges.tree, [short(name, 10) for name in self.working.names], step - 1)

    def scene(self, frame: Callable[[int], Frame], settings: Settings, notes: Sequence[str] = ()) -> Scene:
        """A step for each merge. It opens on the last merge below the cut."""
        n = len(self.merges.table)
        below = n - self.count
        values = {"height": self.height, "k": self.count}
        note = _("Clusters below the cut at height {height}: {k}.", **values)
        if 1 < self.count < n and np.isclose(self.merges.height(below), self.merges.height(below + 1), 1e-12, 0):
            note = _("Merges tie at height {height}, so their order decides these {k} clusters.", **values)
        in_effect = {"n_clusters": self.count} if self.placed else {}
        if settings.ties == "first" and self.merges.ties == "any":
            notes = [*notes, _("With more than {n} rows, tied pairs merge as they are found.", n=MOST_IN_ORDER)]
        return Scene(
            _played(n, below),
            frame,
            start=below,
            counter=MERGE,
            in_effect=in_effect,
            notes=[note, *notes],
            outline=lambda: outline(self),
        )

    def script(self, table: str) -> str:
        """`table` is the Python for the points, or for the matrix that is given."""
        merges = self.merges
        metric = "cityblock" if merges.metric == "manhattan" else "euclidean"
        distances = f"squareform({table}, checks=False)" if merges.given else f"pdist({table}, {literal(metric)})"
        imports = f"""
            from scipy.cluster.hierarchy import fcluster, linkage
            from scipy.spatial.distance import {"squareform" if merges.given else "pdist"}
        """
        fitting = f"tree = linkage({distances}, {literal(merges.linkage)})"
        if merges.ties == "first":
            imports = f"""
                from scipy.cluster.hierarchy import fcluster
                from scipy.spatial.distance import {"" if merges.given else "pdist, "}squareform
                from byhand.engine.clustering.agglomerative import agglomerative_steps
                from byhand.engine.clustering.matrix import DistanceMatrix  # SciPy has no rule for ties
            """
            matrix = (
                f"DistanceMatrix({table if merges.given else f'squareform({distances})'}, {literal(merges.linkage)})"
            )
            fitting = f"tree = np.array(list(agglomerative_steps({matrix})))"
        ending = f"""
            result = {{"heights": tree[:, 2], "labels": fcluster(tree, {self.count}, "maxclust")}}
            print(result)
        """
        return joined(imports, "\n", fitting, ending)


def _played(n: int, opening: int) -> list[int]:
    """The last merges matter most, so a long run is thinned in the middle."""
    third = MOST_FRAMES // 3
    middle = np.linspace(0, n - 1, third if n > MOST_FRAMES else n).round().astype(int).tolist()
    return sorted({opening, *range(min(third, n)), *middle, *range(max(n - third, 0), n)})
