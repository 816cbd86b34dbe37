"""Gaussian mixtures, and how they relate to k-means."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="responsibility",
        asks=N_("What is a responsibility in a Gaussian mixture?"),
        answer=N_(
            "It is the **posterior probability** that a component made a point. By Bayes' rule, it is the "
            "component's weight times its density at that point, divided by the sum of those over all components. "
            "So each point's responsibilities add up to 1, and give a **soft assignment**. The E step computes "
            "them, and the M step uses them as weights."
        ),
        follow_up=N_("How does the M step use them?"),
        follow_up_answer=N_(
            "A component's responsibilities add up to its effective number of points. Its new weight is that "
            "number over n. Its new mean is the mean of all the points, weighted by those responsibilities, and "
            "its new covariance is their weighted covariance about that new mean."
        ),
        see=(
            Sight(
                "/clustering?lab=mixture&mode=steps&data=ellipses&step=21",
                N_("The probe lies in two ellipses, and is shared 51% to 49%. Drag it to see the shares change."),
            ),
        ),
        words=N_(
            "responsibility, GMM, Gaussian mixture model, soft assignment, soft clustering, posterior, gamma, "
            "membership"
        ),
    ),
    Question(
        id="component-collapse",
        asks=N_("Why can a component of a Gaussian mixture collapse?"),
        answer=N_(
            "Because the likelihood is **unbounded**. Put one component's mean on a single point and shrink its "
            "variance: the density there grows without limit, while the other components still cover the rest. EM "
            "follows that climb, and the covariance becomes **singular**. It happens most with outliers, "
            "repeated points, too many components, or few points for the number of columns."
        ),
        follow_up=N_("How do you prevent it?"),
        follow_up_answer=N_(
            "Add a small floor to each covariance's diagonal, which is `reg_covar` in scikit-learn, or put a "
            "prior on the covariances. You can also share one covariance among the components, use fewer of them, "
            "or restart the one that collapsed. A floor keeps the density finite, but the component may still "
            "sit on one point."
        ),
        see=(
            Sight(
                "/clustering?lab=mixture&mode=steps&data=far-outliers&reg_covar=0&means_init=-2,0;2,0;6,5"
                "&variances_init=4;4;3&step=7",
                N_(
                    "With no floor, component 3 has shrunk onto one outlier, and EM has to stop. Step back to "
                    "watch it shrink."
                ),
            ),
        ),
        words=N_("collapse, singularity, singular covariance, degenerate, unbounded likelihood, reg_covar, GMM"),
    ),
    Question(
        id="kmeans-or-gmm",
        asks=N_("k-means or a Gaussian mixture: how do they differ?"),
        answer=N_(
            "k-means gives each point to one centre, and suits round clusters of similar spread. A Gaussian "
            "mixture gives each point a probability for each cluster, and each cluster its own weight and "
            "ellipse. It is also a density, so it can score and generate points. Use k-means for speed and scale. "
            "Use a mixture when clusters overlap or are stretched, and there is enough data."
        ),
        table=N_(
            "| | k-means | Gaussian mixture |\n"
            "|---|---|---|\n"
            "| Assignment | hard | soft, as probabilities |\n"
            "| A cluster is | a centre | a weight, a mean and a covariance |\n"
            "| Borders | straight | curved, unless the covariance is shared |\n"
            "| Objective | least inertia | greatest likelihood |\n"
            "| Choosing K | elbow, silhouette | BIC, held-out likelihood |\n"
            "| An iteration costs | $O(nKd)$ | $O(nKd^2 + Kd^3)$, with full covariances |"
        ),
        follow_up=N_("What do they have in common?"),
        follow_up_answer=N_(
            "Both need K in advance, both alternate between assigning points and refitting clusters, and both "
            "stop at a local optimum that depends on the start. Neither finds rings as clusters. A mixture is "
            "usually started from the result of k-means."
        ),
        see=(
            Sight(
                "/clustering?lab=shapes&data=iris&step=2",
                N_("On the stretched clusters, k-means cuts across all three, and the mixture finds them."),
            ),
            Sight(
                "/clustering?lab=mixture&mode=steps&data=ellipses&step=21",
                N_("Each component has its own tilted ellipse, and points where they overlap are shared."),
            ),
        ),
        words=N_("kmeans vs GMM, k-means versus Gaussian mixture, difference, comparison, hard and soft clustering"),
    ),
    Question(
        id="kmeans-as-limit",
        asks=N_("In what limit is a Gaussian mixture the same as k-means?"),
        answer=N_(
            "Give every component the same fixed round covariance $\\sigma^2 I$, and let $\\sigma^2$ go to 0. The "
            "responsibilities are a softmax of minus the squared distances over $2\\sigma^2$, so the nearest "
            "mean takes everything. The E step becomes assignment to the nearest centre, and the M step becomes "
            "the plain mean. So k-means is **hard EM**."
        ),
        follow_up=N_("Is an equal, round covariance enough, without the limit?"),
        follow_up_answer=N_(
            "No. With a variance above 0 the assignments are still soft, so every point pulls on every mean, and "
            "the means differ from those of k-means. Equal weights make the borders halfway between the means, as "
            "in k-means. In the limit, any fixed positive weights stop mattering."
        ),
        see=(
            Sight(
                "/clustering?lab=mixture&mode=kmeans&data=blobs&variance=0.5",
                N_("With a wide variance the borders are blurred, and the means sit off the k-means centres."),
            ),
            Sight(
                "/clustering?lab=mixture&mode=kmeans&data=blobs&variance=0.0001",
                N_("With a tiny variance every point has one component, and the means are the k-means centres."),
            ),
        ),
        words=N_("hard EM, small variance limit, special case, kmeans and EM, kmeans and GMM, isotropic, spherical"),
    ),
)
