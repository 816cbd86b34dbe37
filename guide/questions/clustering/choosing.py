"""How many clusters there are, and whether k-means can find them."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="choosing-k",
        asks=N_("How is the number of clusters K chosen?"),
        answer=N_(
            "Fit a range of K and compare. The inertia alone cannot choose, since its best value always falls as "
            "K grows. So look for the **elbow** where it stops falling fast, or take the highest mean "
            "**silhouette**. The **gap statistic** compares with data that has no clusters, and a Gaussian "
            "mixture can use **BIC**. Then check that the clusters are useful."
        ),
        table=N_(
            "| Rule | Takes the K with | Can say K = 1 |\n"
            "|---|---|---|\n"
            "| Elbow | the sharpest bend in the inertia | no |\n"
            "| Silhouette | the highest mean silhouette | no |\n"
            "| Gap statistic | the first gap that the next does not clearly beat | yes |\n"
            "| BIC | the best likelihood, less a charge for parameters | yes |"
        ),
        follow_up=N_("What is the silhouette, exactly?"),
        follow_up_answer=N_(
            "For one point, let a be its mean distance to the rest of its own cluster, and b its mean distance to "
            "the nearest other cluster. Its silhouette is $(b - a) / \\max(a, b)$, between −1 and 1. A negative "
            "value means that it is closer to the other cluster. The score is the mean over all points."
        ),
        see=(
            Sight(
                "/clustering?lab=choose-k&mode=compare&data=blobs&step=3",
                N_("On three round blobs, all four stars stand in one column, at K = 3."),
            ),
            Sight(
                "/clustering?lab=choose-k&mode=silhouette&data=blobs&step=3",
                N_("The lines from the probe are the distances that a and b average."),
            ),
        ),
        words=N_(
            "choose K, number of clusters, elbow method, silhouette coefficient, gap statistic, BIC, AIC, cluster "
            "evaluation"
        ),
    ),
    Question(
        id="no-elbow",
        asks=N_("What if the curve has no elbow?"),
        answer=N_(
            "Then the data may have no well separated round clusters. The inertia falls smoothly even on one "
            "featureless cloud, and k-means will still cut that into K pieces. Try a rule that can answer one, "
            "such as the gap statistic or BIC. Check the scaling, plot the data, and try a model with other "
            "shapes. If you only need segments, choose K by what they are for."
        ),
        follow_up=N_("How can you tell whether the clusters are real?"),
        follow_up_answer=N_(
            "Compare with data that has none, as the gap statistic does. Refit on resampled rows, and see whether "
            "the same points stay together, measured by the adjusted Rand index. Best of all, check that the "
            "clusters differ in something that the fit never saw."
        ),
        see=(
            Sight(
                "/clustering?lab=choose-k&mode=compare&data=tilted&n=150&step=3",
                N_(
                    "On one cloud the inertia bends smoothly, and k-means just slices it. The gap statistic and "
                    "BIC both say K = 1."
                ),
            ),
        ),
        words=N_("no elbow, no clusters, cluster tendency, stability, gap statistic, adjusted Rand index, ARI"),
    ),
    Question(
        id="kmeans-failures",
        asks=N_("When does k-means fail?"),
        answer=N_(
            "When clusters are not round groups of similar spread. Its borders are straight and lie halfway "
            "between centres, so it cuts across long clusters, rings and moons, and takes a bite out of a wide "
            "cluster beside a tight one. It is also misled by unscaled columns, by outliers that drag a mean, by "
            "a bad start, and by the wrong K."
        ),
        follow_up=N_("What would you use instead?"),
        follow_up_answer=N_(
            "A Gaussian mixture for ellipses or unequal spreads. DBSCAN, spectral clustering or single linkage "
            "for rings and other shapes. For outliers, k-medoids or DBSCAN. For columns in different units, "
            "standardise and keep k-means."
        ),
        see=(
            Sight(
                "/clustering?lab=shapes&data=iris&step=2",
                N_("In the top row, k-means misses the stretched clusters, the unequal ones, the rings and the moons."),
            ),
            Sight(
                "/clustering?lab=kmeans&mode=steps&data=penguins&drawn=body_mass_g&drawn=bill_length_mm&scale=0"
                "&step=12",
                N_("Unscaled, grams swamp millimetres, and the clusters are stripes of body mass."),
            ),
        ),
        words=N_(
            "kmeans, weaknesses, limitations, disadvantages, assumptions, non-convex, outliers, scaling, DBSCAN, "
            "spectral clustering"
        ),
    ),
)
