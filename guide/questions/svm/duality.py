"""Deriving the SVM, and its dual."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="derive-svm",
        asks=N_("How do you derive the SVM by hand?"),
        answer=N_(
            "With labels ±1, a point's signed distance is $y f(x) / \\|w\\|$. Rescale so that the nearest has $y f(x) "
            "= 1$; the widest margin then minimises $\\tfrac12\\|w\\|^2$ with every $y f(x) \\ge 1$. Form the "
            "Lagrangian; swap min and max. Zero derivatives give $w = \\sum \\alpha_i y_i x_i$ and $\\sum \\alpha_i "
            "y_i = 0$. Substitute to get the dual, solve it, and take $b$ from a support vector, by KKT."
        ),
        follow_up=N_("What changes with a soft margin and a kernel?"),
        follow_up_answer=N_(
            "Slack adds $C \\sum \\xi_i$ to the primal. It cancels in the dual, and leaves only the cap "
            "$\\alpha_i \\le C$, so take $b$ from a point with $0 < \\alpha < C$. A kernel then replaces each "
            "inner product, in the dual and in the classifier."
        ),
        see=(
            Sight(
                "/svm?lab=dual&mode=primal&data=three-points&step=1",
                N_("Step from a point's distance to the primal problem, on a line that you can drag."),
            ),
            Sight(
                "/svm?lab=dual&mode=lagrange&data=three-points&step=1",
                N_("Step on through the Lagrangian, the dual and KKT, to w = (0.5, 0.5) and b = −2."),
            ),
            Sight("/svm?lab=dual&mode=soft&data=moons&n=30&step=1", N_("Then add slack, and last a kernel.")),
        ),
        words=N_("derivation, derive, proof, primal, dual, Lagrangian, Lagrange multiplier, whiteboard, SVM"),
    ),
    Question(
        id="why-the-dual",
        asks=N_("Why solve the SVM's dual problem?"),
        answer=N_(
            "Above all, because the data appears in it only through inner products, which lets a kernel in. It "
            "also has one unknown for each row, however many features there are. Its constraints are simple, a "
            "box and one equation, which suits SMO. And its solution shows the support vectors. The problem is "
            "convex with linear constraints, so the dual gives the same optimum."
        ),
        follow_up=N_("Is the dual always faster?"),
        follow_up_answer=N_(
            "No. With many rows and few features, a linear SVM is often quicker in the primal, by stochastic "
            "gradient descent or, with the squared hinge, Newton's method. The dual pays off with kernels, or "
            "with more features than rows."
        ),
        see=(
            Sight(
                "/svm?lab=dual&mode=lagrange&data=three-points&step=10",
                N_("This matrix of inner products is all that the dual needs of the points' positions."),
            ),
            Sight(
                "/svm?lab=dual&mode=smo&data=two-blobs&n=16&noise=0.5&seed=2&step=12",
                N_("When SMO ends, the dual value has met the primal one."),
            ),
        ),
        words=N_("dual, duality, strong duality, weak duality, Slater, duality gap, primal, SMO"),
    ),
    Question(
        id="kkt-conditions",
        asks=N_("What are the KKT conditions, and what do they say of an SVM?"),
        answer=N_(
            "There are four: the Lagrangian's gradient is zero, the constraints hold, the multipliers are not "
            "negative, and each multiplier times its constraint is zero. For an SVM they are necessary and "
            "sufficient for the optimum. The last, complementary slackness, sorts the points: beyond the margin "
            "$\\alpha$ is 0, on it anything up to $C$, and for a point that violates it, exactly $C$."
        ),
        follow_up=N_("Why does SMO change two multipliers at a time?"),
        follow_up_answer=N_(
            "Because $\\sum \\alpha_i y_i = 0$ lets none move alone. With two, the problem is a parabola on a "
            "segment, and has a formula. SMO keeps picking pairs that break the KKT conditions, until none does."
        ),
        see=(
            Sight(
                "/svm?lab=dual&mode=soft&data=moons&n=30&step=10",
                N_("Every point lies on one step: α = C to the left of y·f(x) = 1, and α = 0 to the right."),
            ),
        ),
        words=N_(
            "KKT, Karush-Kuhn-Tucker, complementary slackness, stationarity, SMO, sequential minimal optimisation"
        ),
    ),
)
