"""Hierarchical clustering."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="which-linkage",
        asks=N_("Which linkage should hierarchical clustering use?"),
        answer=N_(
            "It depends on what you take a cluster to be. **Ward** is the usual first choice for numeric columns, "
            "and finds compact groups as k-means does. **Average** is a good default for any other distance. "
            "**Complete** keeps every cluster's diameter small, but is swayed by outliers. **Single** follows any "
            "connected shape, but a trail of noise can chain two clusters together."
        ),
        table=N_(
            "| Linkage | Distance between two clusters | Finds | Weakness |\n"
            "|---|---|---|---|\n"
            "| Single | the nearest pair | any connected shape | chains through noise |\n"
            "| Complete | the farthest pair | small diameters | outliers; splits large groups |\n"
            "| Average | the mean over all pairs | fairly compact groups | misses thin shapes |\n"
            "| Ward | the rise in inertia | round groups of similar size | needs Euclidean distance |"
        ),
        follow_up=N_("What is chaining?"),
        follow_up_answer=N_(
            "Single linkage merges two clusters as soon as any one pair of their points is close. So a thin "
            "bridge of points joins groups that are far apart, and the last merges only add stray points. Its "
            "merges are the edges of the minimum spanning tree, shortest first."
        ),
        see=(
            Sight(
                "/clustering?lab=hierarchical&mode=points&data=bridge&linkage=single&n_clusters=2&scale=0&step=58",
                N_("Single linkage has run along the trail, and put both blobs in one cluster."),
            ),
            Sight(
                "/clustering?lab=hierarchical&mode=points&data=bridge&linkage=ward&n_clusters=2&scale=0&step=58",
                N_("On the same points, Ward linkage keeps the blobs apart."),
            ),
            Sight(
                "/clustering?lab=shapes&data=iris&step=4",
                N_("But of the first three rows, only single linkage finds the rings."),
            ),
        ),
        words=N_("linkage, single, complete, average, Ward, UPGMA, agglomerative, AGNES, chaining, dendrogram"),
    ),
    Question(
        id="hierarchical-or-kmeans",
        asks=N_("Hierarchical clustering or k-means: how do they differ?"),
        answer=N_(
            "Hierarchical clustering builds one tree that holds every number of clusters, so you choose K afterwards. "
            "It is not random, and can work from any distance matrix. But it takes at least quadratic time, and never "
            "undoes a merge. k-means needs K and coordinates, and depends on its start, but each iteration is linear "
            "in the rows. So use the tree to explore small data, and k-means for large."
        ),
        table=N_(
            "| | Hierarchical | k-means |\n"
            "|---|---|---|\n"
            "| K is chosen | afterwards, by a cut | beforehand |\n"
            "| Needs | distances | coordinates |\n"
            "| Random start | no | yes |\n"
            "| A point can change cluster | no | yes |\n"
            "| Time | $O(n^2)$ at best, $O(n^3)$ done naively | $O(nKd)$ an iteration |\n"
            "| A new point | has no rule | joins the nearest centre |"
        ),
        follow_up=N_("How do you get clusters from a dendrogram?"),
        follow_up_answer=N_(
            "Cut it at a height, and each branch below the cut is a cluster. A long stretch with no merge is a "
            "natural place. The clusters of different cuts are nested, which those of k-means for different K "
            "need not be. The order of the leaves from left to right says little, since any branch can be "
            "flipped."
        ),
        see=(
            Sight(
                "/clustering?lab=hierarchical&mode=points&data=blobs&step=27",
                N_("Drag the cut up or down: the same tree gives every K, with no refit."),
            ),
            Sight(
                "/clustering?lab=kmeans&mode=restarts&data=blobs&noise=0.15&seed=2&step=6",
                N_("k-means on one table ends in different clusters from different starts."),
            ),
        ),
        words=N_("hierarchical vs kmeans, agglomerative, divisive, dendrogram, difference, comparison, complexity"),
    ),
)
