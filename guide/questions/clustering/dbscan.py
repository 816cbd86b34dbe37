"""DBSCAN."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="dbscan-points",
        asks=N_("How does DBSCAN work, and what are core, border and noise points?"),
        answer=N_(
            "A **core point** has at least MinPts points within a radius $\\varepsilon$, counting itself. A cluster "
            "starts from one, takes in its neighbours, and goes on from each of those that is a core point too. A "
            "**border point** is taken in, but has too few neighbours to carry the cluster further. A point that no "
            "cluster reaches is **noise**. So clusters can have any shape, and their number is not given."
        ),
        follow_up=N_("Does the result depend on the order of the points?"),
        follow_up_answer=N_(
            "Hardly. The core points, the way that they are grouped, and the noise are the same in any order. Only a "
            "border point within reach of two clusters can change: it stays with whichever reaches it first."
        ),
        see=(
            Sight(
                "/clustering?lab=dbscan&mode=points&data=watermelon-4&scale=0&eps=0.11&probe=0.481,0.149",
                N_("Row 7 has only three points within ε, but two are core points, so it is a border point."),
            ),
            Sight(
                "/clustering?lab=dbscan&mode=spread&data=watermelon-4&scale=0&eps=0.11&seeds=8&step=1",
                N_("Starting from row 8, its cluster takes row 7. Clear the first seed, and another cluster does."),
            ),
        ),
        words=N_("DBSCAN, density-based clustering, core point, border point, noise, density-reachable, outliers"),
    ),
    Question(
        id="dbscan-parameters",
        asks=N_("How do you choose ε and MinPts for DBSCAN?"),
        answer=N_(
            "Standardise the columns, and fix MinPts first: twice the number of columns is a common start, and more "
            "for noisy data. Then sort every point's distance to its MinPts-th nearest, and try $\\varepsilon$ at the "
            "**knee** of that curve, where the outliers begin. Too small an $\\varepsilon$ breaks clusters up and "
            "makes much noise. Too large a one joins them all."
        ),
        follow_up=N_("What if the clusters have different densities?"),
        follow_up_answer=N_(
            "Then there may be no good $\\varepsilon$. One that is small enough to part the dense clusters turns the "
            "sparse one into noise, and one that finds the sparse cluster joins the dense ones. OPTICS and HDBSCAN "
            "look at every $\\varepsilon$ at once."
        ),
        see=(
            Sight(
                "/clustering?lab=dbscan&mode=radius&data=hook&seed=1&eps=0.38",
                N_("At the knee there are three clusters. Drag ε down to break them up, or up to join them."),
            ),
            Sight(
                "/clustering?lab=dbscan&mode=radius&data=two-densities&scale=0&eps=0.3",
                N_("The curve is flat only through the tight blobs. At its knee, the loose blob is all noise."),
            ),
        ),
        words=N_("DBSCAN, eps, epsilon, MinPts, min_samples, k-distance, knee, varying density, OPTICS, HDBSCAN"),
    ),
    Question(
        id="dbscan-or-kmeans",
        asks=N_("DBSCAN or k-means: when should you use which?"),
        answer=N_(
            "Use DBSCAN when the clusters have odd shapes, their number is unknown, or outliers should be left out, "
            "and there are few columns. It needs sparse gaps between the clusters, and a similar density within them. "
            "Use k-means for compact groups, even if they touch, for very large data, or when you need centres and a "
            "rule for new points."
        ),
        table=N_(
            "| | DBSCAN | k-means |\n"
            "|---|---|---|\n"
            "| You choose | $\\varepsilon$ and MinPts | K |\n"
            "| Shapes | any | convex |\n"
            "| Outliers | are noise | pull a centre |\n"
            "| Random start | no | yes |\n"
            "| Time | near $O(n \\log n)$ with an index and a small $\\varepsilon$, $O(n^2)$ at worst "
            "| $O(nKd)$ an iteration |"
        ),
        follow_up=N_("How is DBSCAN related to single linkage?"),
        follow_up_answer=N_(
            "With MinPts = 1 every point is a core point, and the clusters are those of single linkage, cut at "
            "height $\\varepsilon$. A larger MinPts lets a chain pass only through dense places, so a thin trail of "
            "noise no longer joins two clusters."
        ),
        see=(
            Sight(
                "/clustering?lab=shapes&data=iris&step=5",
                N_("DBSCAN, in the bottom row, follows each moon. k-means cuts across them."),
            ),
        ),
        words=N_("DBSCAN vs kmeans, density, non-convex, arbitrary shape, outliers, difference, comparison"),
    ),
)
