"""Hierarchical clustering: keep merging the closest two clusters."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import SCALE, Choice, Count, DataChoice, Lab, Matrix, Needs, Position, Problem, Settings, Try
from byhand.lab.script import literal
from byhand.lab.undivided import undivided

from ..common import LINKAGE, SHOW_TARGET
from .frames import cut_of, scene
from .merges import Merges

_POINTS = {"mode": "points"}
_NEEDS = {
    "points": Needs(task="none", features=(1, 2), max_rows=1000),
    "matrix": Needs(task="none", features=None, beside=False, editable=False, max_rows=2000),
}


def code(problem: Problem, settings: Settings) -> str:
    merges = Merges.of(problem, settings)
    if not merges.given:
        source = "X"
    elif settings.distances:
        source = f"squareform(np.array({literal(settings.distances)}), checks=False)"
    else:
        source = f"squareform({'X * sd + mean' if problem.scaled else 'X'}, checks=False)"
    return f"""
        from scipy.cluster.hierarchy import fcluster, linkage
        {"from scipy.spatial.distance import squareform" * merges.given}

        tree = linkage({source}, {literal(settings.linkage)})
        result = {{"heights": tree[:, 2], "labels": fcluster(tree, {cut_of(merges, settings)[0]}, "maxclust")}}
        print(result)
    """


LAB = undivided(
    id="hierarchical",
    order=5,
    title=N_("Hierarchical"),
    question=N_("What grows if the two closest clusters keep merging, and what is “closest”?"),
    needs=lambda settings: _NEEDS[settings.mode],
    default_data=lambda settings: (
        DataChoice("blobs", n=30, noise=0.25) if settings.mode == "points" else DataChoice("five-distances")
    ),
    controls=(
        Choice(
            "mode",
            N_("The data holds"),
            "points",
            {"points": N_("Points to cluster"), "matrix": N_("A distance matrix")},
        ),
        LINKAGE,
        Count("n_clusters", N_("K, the number of clusters"), 3, 1, 9),
        Matrix(
            "distances",
            N_("Type a distance matrix"),
            None,
            when={"mode": "matrix"},
            on_data=True,
            help=N_("One row on each line. Leave it empty to use the data, which must then be square."),
        ),
        replace(SCALE, when=_POINTS),
        replace(SHOW_TARGET, when=_POINTS),
        Position("cut", N_("Height of the cut")),
    ),
    tries=(
        Try(
            N_("Chain through noise"),
            N_("Single linkage runs along the trail and joins the two blobs. Ward linkage keeps them apart."),
            {"linkage": "single", "n_clusters": 2, "scale": False},
            data=DataChoice("bridge"),
        ),
        Try(
            N_("Small enough for paper"),
            N_("Each merge takes the smallest entry. The new cluster keeps the larger of its two distances."),
            {"linkage": "complete", "n_clusters": 2, "scale": False},
            data=DataChoice("paper-points", n=6),
            step=2,
        ),
        Try(
            N_("Li Hang, example 14.1"),
            N_("The merges are {3, 5}, {1, 3, 5}, {2, 4} and all five, at heights 1, 2, 4 and 5."),
            {"mode": "matrix", "linkage": "single", "n_clusters": 2},
            step=4,
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "**Agglomerative clustering** starts with every row alone, and merges the two closest clusters until one is "
        "left. The **dendrogram** draws each merge at the distance where it happened. Cut it at any height to get "
        "clusters: a long stretch with no merge is a natural place.\n\n"
        "The **linkage** says how far apart two clusters are. **Single** takes their nearest pair, so it can follow a "
        "thin shape, and also a trail of noise. **Complete** takes the farthest pair, and prefers compact clusters. "
        "**Average** takes the mean over all pairs. **Ward** takes the merge that raises the k-means inertia least, "
        "and needs coordinates. The others need only a table of distances.\n\n"
        "Nothing is random, and a merge is never undone."
    ),
    derivation=N_(
        "Merging $A$ and $B$ moves their points' centre to $\\bar x = (n_A \\bar x_A + n_B \\bar x_B) / (n_A + n_B)$. "
        "The inertia rises by\n\n"
        "$$\\Delta J = n_A \\|\\bar x_A - \\bar x\\|^2 + n_B \\|\\bar x_B - \\bar x\\|^2 = "
        "\\frac{n_A n_B}{n_A + n_B} \\|\\bar x_A - \\bar x_B\\|^2.$$\n\n"
        "Ward's height is $h = \\sqrt{2 \\Delta J}$, so that two single points merge at their own distance."
    ),
    symbols={
        "d_{ij}": N_("the distance from row i of one cluster to row j of the other"),
        "n_A, n_B": N_("the sizes of the two clusters"),
        r"\bar x_A, \bar x_B": N_("their means"),
        "h": N_("the height of a merge"),
    },
    related=("clustering/kmeans", "clustering/shapes", "losses/codes"),
    paper=Try("", "", {"linkage": "single", "scale": False}, data=DataChoice("paper-points", n=5)),
)
