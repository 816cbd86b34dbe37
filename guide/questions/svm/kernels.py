"""Kernels: why, how, and which."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="why-kernels",
        asks=N_("Why does an SVM need kernels?"),
        answer=N_(
            "Because two classes often cannot be separated by a hyperplane in their own features. Mapped into a space "
            "with more dimensions, they may be, and a flat boundary there is a curved one here. Building those "
            "features may be costly or impossible. A kernel gives their inner products directly, so the SVM gets a "
            "nonlinear boundary and is still a convex problem."
        ),
        follow_up=N_("Can any data be made separable?"),
        follow_up_answer=N_(
            "Yes, with the RBF kernel, unless two identical points have different labels. But separating the "
            "training rows is not the aim: done with noisy labels, it is overfitting."
        ),
        see=(
            Sight(
                "/svm?lab=kernels&mode=lift&data=circles&step=7",
                N_("No line parts the rings, but after the lift a plane gets over 95% right."),
            ),
        ),
        words=N_("kernel, nonlinear, feature map, feature space, linearly separable, lift"),
    ),
    Question(
        id="kernel-trick",
        asks=N_("What is the kernel trick?"),
        answer=N_(
            "It is computing the inner product of two points' features without building the features: $K(u, v) = "
            "\\varphi(u)^\\top \\varphi(v)$. The SVM's dual and its predictions need only such inner products. "
            "For example, $(u^\\top v + 1)^2$ stands for all terms up to degree 2, and the RBF kernel for "
            "infinitely many, yet each costs one pass over the original features."
        ),
        follow_up=N_("Which functions are valid kernels?"),
        follow_up_answer=N_(
            "Those that are symmetric and whose Gram matrix is positive semi-definite on every finite set of "
            "points. This is Mercer's condition. Sums, products and positive multiples of kernels are kernels "
            "too."
        ),
        see=(
            Sight(
                "/svm?lab=kernels&mode=trick&data=moons&kernel=poly&step=6",
                N_("The six features' products add up to just what the kernel gives in one line."),
            ),
            Sight(
                "/svm?lab=kernels&mode=trick&data=moons&step=13",
                N_("The RBF kernel has terms of every degree, whose sum closes in on K."),
            ),
        ),
        words=N_(
            "kernel trick, inner product, Mercer, Gram matrix, positive semi-definite, RKHS, infinite-dimensional"
        ),
    ),
    Question(
        id="feature-map-unique",
        asks=N_("Is a kernel's feature map φ unique?"),
        answer=N_(
            "No. A kernel fixes only the inner products, so any rotation of the features gives the same kernel, "
            "and even their number can differ. For $(u^\\top v)^2$ in two dimensions, both $(x_1^2, \\sqrt2 x_1 "
            "x_2, x_2^2)$ and $(x_1^2, x_1 x_2, x_1 x_2, x_2^2)$ work. It does not matter, because the SVM sees "
            "only the kernel, and gives the same classifier for all of them."
        ),
        follow_up=N_("Is anything unique, then?"),
        follow_up_answer=N_(
            "Yes: each kernel has exactly one reproducing kernel Hilbert space, the space of functions that the "
            "SVM chooses from. And a given feature map has exactly one kernel."
        ),
        see=(
            Sight(
                "/svm?lab=kernels&mode=trick&data=moons&kernel=poly&turned=1&step=6",
                N_("Switch “Use another φ” off and on: the features and the bars change, and their total stays 4.41."),
            ),
        ),
        words=N_("feature map, phi, unique, RKHS, reproducing kernel Hilbert space"),
    ),
    Question(
        id="svm-larger-gamma",
        asks=N_("What does a larger γ do in the RBF kernel?"),
        answer=N_(
            "It shortens each support vector's reach. The kernel is $e^{-\\gamma \\|u - v\\|^2}$, so a larger "
            "$\\gamma$ makes narrower bumps and a more wiggly boundary, with less bias and more variance. Too "
            "large, and each point gets an island of its own: nearly all are support vectors, and the model "
            "memorises. Too small, and the boundary is almost straight."
        ),
        follow_up=N_("How is γ related to σ, and how do you choose it?"),
        follow_up_answer=N_(
            "$\\gamma = 1 / (2\\sigma^2)$, so a large $\\gamma$ is a small bandwidth. Standardise, start near 1 "
            "over the number of features, and search $\\gamma$ and $C$ together on a log grid, by "
            "cross-validation."
        ),
        see=(
            Sight(
                "/svm?lab=kernels&mode=boundary&data=moons&gamma=100&C=10&sweep=shape",
                N_(
                    "Nearly every point is a support vector. Training accuracy rises to 99%, and held-out "
                    "accuracy falls."
                ),
            ),
            Sight(
                "/svm?lab=kernels&mode=boundary&data=moons&gamma=0.01&C=10&sweep=shape",
                N_("With a tiny γ, the boundary is almost straight."),
            ),
        ),
        words=N_("gamma, RBF, Gaussian kernel, radial basis function, bandwidth, sigma"),
    ),
    Question(
        id="which-kernel",
        asks=N_("Linear, polynomial or RBF: how do you choose a kernel?"),
        answer=N_(
            "Go by the numbers of rows and features. With many features compared with rows, as in text, use "
            "linear: the data is probably separable already. With few features and a moderate number of rows, use "
            "RBF. With very many rows, kernels are too slow, so add features and go linear. Polynomial suits "
            "known low-order interactions. Confirm by cross-validation."
        ),
        table=N_(
            "| Kernel | Use it with | To tune | Drawback |\n"
            "| --- | --- | --- | --- |\n"
            "| Linear | many features, or very many rows | $C$ | only a flat boundary |\n"
            "| Polynomial | known interactions | $C$, degree, constant | values blow up at a high degree |\n"
            "| RBF | few features, a moderate number of rows | $C$, $\\gamma$ | slow, and can overfit |"
        ),
        follow_up=N_("If RBF can imitate a linear kernel, why ever use linear?"),
        follow_up_answer=N_(
            "For cost and clarity. A linear SVM trains much faster, has one setting to tune, and predicts with a "
            "single weight vector that you can read. An RBF prediction visits every support vector."
        ),
        see=(
            Sight(
                "/svm?lab=kernels&mode=size&data=moons&n=400&d=2",
                N_("With 2 columns, RBF's lead grows with the number of rows."),
            ),
            Sight(
                "/svm?lab=kernels&mode=size&data=moons&n=400&d=100",
                N_("RBF wins with 2 columns. With 100, it costs over 100 times as much for about the same accuracy."),
            ),
            Sight(
                "/svm?lab=kernels&mode=gram&data=moons&kernel=poly&degree=10",
                N_(
                    "At degree 10 the largest entry is over 10,000 times a typical one: a few far points swamp "
                    "the rest."
                ),
            ),
        ),
        words=N_("kernel choice, linear kernel, polynomial kernel, RBF, Gaussian kernel, model selection"),
    ),
)
