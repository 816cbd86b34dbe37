"""The margin, its loss, and what moves it."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="svm-in-a-minute",
        asks=N_("How would you explain the SVM in a minute?"),
        answer=N_(
            "An SVM separates two classes by the hyperplane with the widest margin. With separable data that is "
            "the hard margin, a convex quadratic programme. With overlap, the soft margin lets points violate it "
            "at a price $C$. For a curved boundary, a kernel replaces the inner products in the dual problem. In "
            "every case, only the support vectors decide the answer."
        ),
        table=N_(
            "|  | For data that is | Constraint | In the dual |\n"
            "| --- | --- | --- | --- |\n"
            "| Hard margin | linearly separable | $y f(x) \\ge 1$ | $\\alpha \\ge 0$ |\n"
            "| Soft margin | nearly separable | $y f(x) \\ge 1 - \\xi$ | $0 \\le \\alpha \\le C$ |\n"
            "| Kernel | separable by a curve | the same, on $\\varphi(x)$ | $K(x_i, x_j)$ for $x_i^\\top x_j$ |"
        ),
        follow_up=N_("Why use a soft margin even when the data is separable?"),
        follow_up_answer=N_(
            "Because one noisy point can force a hard margin to be very narrow. Giving that point up buys a wider "
            "margin, which usually generalises better."
        ),
        see=(
            Sight(
                "/svm?lab=dual&mode=lagrange&data=three-points&step=15",
                N_("The hard margin: an empty band, held by two support vectors."),
            ),
            Sight(
                "/svm?lab=dual&mode=soft&data=moons&n=30&step=9",
                N_("The soft margin: red segments show how far points fall short."),
            ),
            Sight(
                "/svm?lab=dual&mode=soft&data=moons&n=30&step=13",
                N_("With a kernel, the boundary curves and gets more of the same points right."),
            ),
        ),
        words=N_("SVM, support vector machine, hard margin, soft margin, kernel, overview, SVC"),
    ),
    Question(
        id="why-maximum-margin",
        asks=N_("Why does an SVM maximise the margin?"),
        answer=N_(
            "Because that line tolerates the most noise. Endlessly many lines separate the training points, but "
            "only one is farthest from the nearest of them. Every point can move by up to the margin without "
            "crossing it, so new points near the old ones are still right. Theory agrees: the generalisation "
            "bound depends on the data's radius over the margin, not on the dimension."
        ),
        follow_up=N_("What is the difference between the functional and the geometric margin?"),
        follow_up_answer=N_(
            "The functional margin is $y f(x)$, and doubles if you double $w$ and $b$. The geometric margin "
            "divides it by $\\|w\\|$, and is the true distance. So we may fix the least functional margin at 1, "
            "and minimise $\\|w\\|$."
        ),
        see=(
            Sight(
                "/svm?lab=dual&mode=widest&data=two-blobs&n=14&noise=0.2&seed=1&C=inf&step=6",
                N_("The circles have crossed five lines, and only just touch the SVM's line F."),
            ),
            Sight(
                "/svm?lab=dual&mode=primal&data=three-points&step=6",
                N_("Doubling w and b moves the lines that score ±1, but neither the boundary nor any distance."),
            ),
        ),
        words=N_("maximum margin, large margin, geometric margin, functional margin, perceptron, generalisation"),
    ),
    Question(
        id="hinge-regimes",
        asks=N_("What are the three regimes of the hinge loss?"),
        answer=N_(
            "The hinge loss is $\\max(0, 1 - y f(x))$. Where $y f(x)$ is at least 1, the point is right and "
            "outside the margin, and costs nothing. Between 0 and 1 it is right but inside the margin, and costs "
            "less than 1. Below 0 it is misclassified, and costs more than 1, growing linearly with its distance."
        ),
        follow_up=N_("Why not minimise the number of mistakes directly?"),
        follow_up_answer=N_(
            "The 0-1 loss is flat almost everywhere and not convex, and minimising it is NP-hard. The hinge loss "
            "is a convex upper bound on it, so it is a surrogate that can be optimised."
        ),
        see=(
            Sight(
                "/svm?lab=margins&data=two-blobs&C=1",
                N_("The loss plot's three bands hold 3 wrong points, 8 inside the margin, and 69 that cost nothing."),
            ),
        ),
        words=N_("hinge loss, slack, surrogate loss, 0-1 loss, margin violation"),
    ),
    Question(
        id="support-vector",
        asks=N_("What is a support vector?"),
        answer=N_(
            "A training point whose multiplier $\\alpha$ is above 0. With a hard margin, these lie exactly on the "
            "margin. With a soft margin, they also include every point inside it or misclassified. The weights "
            "are a weighted sum of the support vectors alone, so you can delete all the other points and get the "
            "same boundary."
        ),
        follow_up=N_("Is every point on the margin a support vector?"),
        follow_up_answer=N_(
            "Not necessarily. The KKT conditions say that a point with $0 < \\alpha < C$ lies on the margin, but "
            "not the converse. A point there may have $\\alpha = 0$, if others already hold the boundary."
        ),
        see=(
            Sight(
                "/svm?lab=margins&data=two-blobs&C=1", N_("Only the 13 ringed points of the 80 hold the SVM's line.")
            ),
        ),
        words=N_("support vector, sparsity, alpha, Lagrange multiplier, SV"),
    ),
    Question(
        id="svm-larger-c",
        asks=N_("What does a larger C do to an SVM?"),
        answer=N_(
            "It makes violations dearer, so the SVM fits the training points more closely. The margin narrows, "
            "the total slack falls, and there are usually fewer support vectors. That means less bias and more "
            "variance. $C$ is the inverse of the regularisation strength: too large overfits, and too small "
            "underfits. On separable data, a large enough $C$ gives the hard margin."
        ),
        follow_up=N_("How do you handle imbalanced classes?"),
        follow_up_answer=N_(
            "Give each class its own $C$, larger for the rare one, often in inverse proportion to its size. "
            "Otherwise it is cheap to give up the rare class, and the boundary moves towards it."
        ),
        see=(
            Sight("/svm?lab=margins&data=two-blobs&C=0.01", N_("With a small C, most points are support vectors.")),
            Sight(
                "/svm?lab=margins&data=two-blobs&C=100",
                N_("With a large C, fewer than one point in five is a support vector."),
            ),
        ),
        words=N_("C, penalty parameter, regularisation, soft margin, cost, class weight, imbalance"),
    ),
    Question(
        id="svm-outliers",
        asks=N_("Is an SVM insensitive to outliers?"),
        answer=N_(
            "Only to those far on the right side. They have no hinge loss, so they change nothing. An outlier on "
            "the wrong side becomes a support vector, and its loss grows with its distance, so it can turn the "
            "boundary a long way. A hard margin is most fragile: one such point can leave it with no solution. A "
            "smaller $C$ limits the harm."
        ),
        follow_up=N_("Is it more robust than logistic regression?"),
        follow_up_answer=N_(
            "Not by much. Both losses grow linearly on the wrong side, so both cap a point's weight at $C$ but "
            "not its leverage. To ignore such points you need a bounded loss, such as the ramp loss, which is not "
            "convex."
        ),
        see=(
            Sight(
                "/svm?lab=fragility&mode=outlier&data=two-blobs&n=40&noise=0.25&step=1",
                N_("The far point has α = 0, so the SVM does not move at all."),
            ),
            Sight(
                "/svm?lab=fragility&mode=outlier&data=two-blobs&n=40&noise=0.25&step=9",
                N_("On the wrong side, the same point turns the SVM's line by over 15°."),
            ),
        ),
        words=N_("outlier, robust, noise, sensitive, mislabelled, anomaly"),
    ),
    Question(
        id="svm-standardise",
        asks=N_("Why must an SVM's features be standardised?"),
        answer=N_(
            "Because the margin is a distance, and distances depend on units. A feature with small numbers needs "
            "a large weight, which the penalty on $\\|w\\|$ makes too costly, so it is all but ignored. In an RBF "
            "kernel, the widest feature rules the distance in the same way. Standardising gives each feature an "
            "equal chance, and also helps the solver to converge."
        ),
        follow_up=N_("Which models do not need it?"),
        follow_up_answer=N_(
            "Trees and their ensembles, which use only the order of the values. Linear and logistic regression "
            "with no penalty predict the same in any units too, though gradient descent may be slower."
        ),
        see=(
            Sight(
                "/svm?lab=fragility&mode=units&data=two-blobs&n=40&noise=0.25&factor=0.001",
                N_("Both linear models all but ignore the shrunken column. Not one of the tree's predictions changes."),
            ),
        ),
        words=N_("standardise, standardize, normalise, normalization, feature scaling, units, z-score"),
    ),
    Question(
        id="svm-missing-values",
        asks=N_("Why can an SVM not take missing values?"),
        answer=N_(
            "Because it works with inner products and distances, and each of those needs every feature. A point "
            "with a blank has no position, so it has no distance to the boundary. You must impute the value or "
            "drop the row. The choice matters, since a badly filled point can land inside the margin or on the "
            "wrong side, and become a support vector."
        ),
        follow_up=N_("Why do trees cope better?"),
        follow_up_answer=N_(
            "A split asks about one feature only, so the tree can learn which side the blanks should go to, as "
            "XGBoost does. C4.5 sends them down every branch with weights, and CART uses surrogate splits."
        ),
        see=(
            Sight(
                "/svm?lab=fragility&mode=missing&data=penguins&drawn=bill_length_mm&drawn=bill_depth_mm&repair=zero",
                N_("A bill of 0 mm is a far outlier. Both linear models fall below 80%, and the tree stays above 90%."),
            ),
        ),
        words=N_("missing values, missing data, NaN, blank, imputation, impute"),
    ),
)
