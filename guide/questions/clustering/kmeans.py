"""What k-means minimises, why and when it stops, and how it starts."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="kmeans-objective",
        asks=N_("What does k-means minimise?"),
        answer=N_(
            "The **inertia**, or within-cluster sum of squares: the squared Euclidean distance from each point to "
            "its cluster's centre, added over all points. It alternates two steps, each exact for its own half "
            "of the problem. With the centres fixed, every point joins the nearest. With the assignments fixed, "
            "every centre moves to the mean of its points."
        ),
        follow_up=N_("Why the mean, and can another distance be used?"),
        follow_up_answer=N_(
            "The mean is the point with the least sum of squared distances, so it belongs with squared Euclidean "
            "distance. Another distance needs another centre: Manhattan distance takes each column's median, "
            "which is k-medians, and any distance can use k-medoids, whose centres are data points. Keeping the "
            "mean with another distance loses the guarantee of descent."
        ),
        see=(
            Sight(
                "/clustering?lab=kmeans&mode=steps&data=blobs&step=3",
                N_("Each centre has moved from its cross to the mean of its points, and the inertia J has dropped."),
            ),
        ),
        words=N_("kmeans, k-means, inertia, SSE, WCSS, objective, loss, centroid, Lloyd, distortion, k-medoids"),
    ),
    Question(
        id="kmeans-convergence",
        asks=N_("Why does k-means converge, and to what?"),
        answer=N_(
            "Neither step can raise the inertia, and there are only finitely many ways to assign the points. With "
            "a fixed rule for ties no assignment comes back, so the run ends in finitely many steps. It ends at "
            "a **local optimum**, where every point is with its nearest centre and every centre is its cluster's "
            "mean. Which one depends on the start."
        ),
        follow_up=N_("How do you avoid a bad local optimum?"),
        follow_up_answer=N_(
            "Start with k-means++, run it several times, and keep the run with the lowest inertia. That makes a "
            "bad optimum unlikely, but proves nothing: finding the global optimum is NP-hard."
        ),
        see=(
            Sight(
                "/clustering?lab=kmeans&mode=steps&data=blobs&step=14",
                N_(
                    "The inertia never rises, at an assignment or at an update, and the run ends when no point "
                    "changes cluster."
                ),
            ),
            Sight(
                "/clustering?lab=kmeans&mode=restarts&data=blobs&noise=0.15&seed=2&step=6",
                N_("All six runs have converged. The three in red split one blob and join the other two."),
            ),
        ),
        words=N_(
            "convergence, local optimum, local minimum, restarts, n_init, initialisation, initialization, "
            "coordinate descent"
        ),
    ),
    Question(
        id="kmeans-stopping",
        asks=N_("When does k-means stop?"),
        answer=N_(
            "When an assignment step moves no point to another cluster. The means would then stay where they are, so "
            "nothing can change again. In practice it is also stopped early: when the centres move less than a "
            "tolerance, when the inertia falls by less than a tolerance, or at a cap on the iterations. Those rules "
            "save time, and may stop before the local optimum is reached."
        ),
        follow_up=N_("What does it cost, and what if a cluster goes empty?"),
        follow_up_answer=N_(
            "Each iteration measures n points against K centres in d columns, which is $O(nKd)$. An empty cluster "
            "has no mean, so its centre is usually moved onto the point that is farthest from its own centre. "
            "That can only lower the inertia."
        ),
        see=(
            Sight(
                "/clustering?lab=kmeans&mode=steps&data=blobs&step=14",
                N_("It stops at iteration 7, where no assignment changes."),
            ),
            Sight(
                "/clustering?lab=kmeans&mode=steps&data=blobs&stop=inertia&step=12",
                N_("With a tolerance on the objective it stops one iteration sooner, at a slightly higher inertia."),
            ),
        ),
        words=N_("stopping rule, termination, tolerance, tol, max_iter, time complexity, empty cluster, kmeans"),
    ),
    Question(
        id="kmeans-plus-plus",
        asks=N_("What is k-means++?"),
        answer=N_(
            "A way to choose the starting centres so that they are spread out. Draw the first point at random. "
            "Draw each later one with probability proportional to its **squared distance** from the nearest "
            "centre so far. Then run ordinary k-means. Bad local optima become rarer, and the expected inertia is "
            "within a factor $O(\\log K)$ of the best possible."
        ),
        follow_up=N_("Why not just take the farthest point each time?"),
        follow_up_answer=N_(
            "The farthest point is often an outlier, and would be taken every time. Drawing at random weighs a "
            "whole group by the sum of its squared distances, so a large group with no centre usually beats one "
            "stray point. It also lets restarts differ."
        ),
        see=(
            Sight(
                "/clustering?lab=kmeans&mode=plusplus&data=blobs&step=3",
                N_(
                    "The blob with no centre has nearly all the probability. Of 30 random starts 6 end badly, and "
                    "of 30 by k-means++ none."
                ),
            ),
        ),
        words=N_(
            "kmeans++, k-means++, kmeans plus plus, seeding, initialisation, initialization, starting centres, centers"
        ),
    ),
)
