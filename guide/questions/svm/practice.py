"""The SVM in use: many classes, overfitting, and when to choose it."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="svm-multiclass",
        asks=N_("How does an SVM handle more than two classes?"),
        answer=N_(
            "In one of three ways. One vs rest trains a machine for each class against all the others, and takes "
            "the largest score. One vs one trains a machine for each pair of classes, and lets them vote. Or one "
            "joint problem, such as Crammer-Singer, fits all the scores together. LIBSVM uses one vs one, and "
            "LIBLINEAR by default one vs rest."
        ),
        table=N_(
            "|  | Machines | Each is fitted to | Decision | Drawback |\n"
            "| --- | --- | --- | --- | --- |\n"
            "| One vs rest | $K$ | all rows | largest score | imbalanced, and scores are not comparable |\n"
            "| One vs one | $K(K-1)/2$ | two classes | most votes | many machines, and votes can tie |\n"
            "| Joint | 1 | all rows | largest score | one large problem |"
        ),
        follow_up=N_("One vs one has more machines. Why can it be faster to train?"),
        follow_up_answer=N_(
            "Each sees only two classes' rows, and a kernel SVM's cost grows about as the square of the rows, or "
            "faster. So many small problems cost less than a few full ones."
        ),
        see=(
            Sight(
                "/svm?lab=multiclass&data=blobs&n=90&step=3",
                N_("One vs rest leaves a triangle that no class claims, and grey wedges that two claim."),
            ),
            Sight(
                "/svm?lab=multiclass&data=blobs&n=90&step=7",
                N_("One vs one ties only in a speck, and the joint model leaves nothing undecided."),
            ),
        ),
        words=N_("multiclass, one vs rest, one vs all, OvR, OvA, one vs one, OvO, Crammer-Singer"),
    ),
    Question(
        id="svm-overfitting",
        asks=N_("How does an SVM avoid overfitting?"),
        answer=N_(
            "By the margin, which is built-in regularisation: it minimises the hinge loss plus an L2 penalty on "
            "the weights. Slack lets it give up on noisy points instead of bending round them. But it can still "
            "overfit. If it does, lower $C$, lower $\\gamma$ or the degree, or use a linear kernel, and choose "
            "these by cross-validation."
        ),
        follow_up=N_("What does the number of support vectors tell you?"),
        follow_up_answer=N_(
            "Their share of the rows bounds the leave-one-out error, since leaving out any other point changes "
            "nothing. So few is reassuring. Many may mean overfitting from a large $\\gamma$, but also a small "
            "$C$ or overlapping classes."
        ),
        see=(
            Sight(
                "/svm?lab=kernels&mode=grid&data=moons&gamma=10&C=100",
                N_("This cell overfits, at 82%. Click C = 1 in the same row, and held-out accuracy rises to 96%."),
            ),
        ),
        words=N_("overfitting, regularisation, structural risk minimisation, grid search, cross-validation, slack"),
    ),
    Question(
        id="svm-strengths",
        asks=N_("What are the strengths and weaknesses of an SVM?"),
        answer=N_(
            "It is strong on small or medium tables with many features. The problem is convex, the margin "
            "regularises, kernels give curved boundaries, and only the support vectors are kept. But with a "
            "kernel, training grows about as the square of the rows or worse. It needs scaling and tuning, takes "
            "no missing values, gives no probabilities, and is binary by nature."
        ),
        table=N_(
            "|  | Strength | Weakness |\n"
            "| --- | --- | --- |\n"
            "| Optimisation | convex, so any local minimum is global | slow with a kernel and many rows |\n"
            "| Data | copes with many features and few rows | needs scaling, and no missing values |\n"
            "| Boundary | curved, by a kernel | sensitive to the kernel, $C$ and $\\gamma$ |\n"
            "| Model | only the support vectors | no probabilities, and hard to read with a kernel |"
        ),
        follow_up=N_("What would you do with a million rows?"),
        follow_up_answer=N_(
            "Use a linear SVM, trained by LIBLINEAR or stochastic gradient descent. If a curve is needed, "
            "approximate the kernel with random Fourier features or the Nyström method, or use gradient-boosted "
            "trees."
        ),
        see=(
            Sight(
                "/svm?lab=kernels&mode=boundary&data=moons",
                N_("A curved boundary from about a third of the points, which gets 92% of the held-out rows right."),
            ),
            Sight(
                "/svm?lab=kernels&mode=size&data=moons&n=400&d=2",
                N_("The price: each RBF prediction costs 80 times as much as a linear one."),
            ),
        ),
        words=N_("pros and cons, advantages, disadvantages, complexity, scalability, large data, SVM"),
    ),
)
