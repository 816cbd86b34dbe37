"""What principal components are, how many to keep, and what they depend on."""

from byhand.i18n import N_

from ...question import Question, Sight

_LAB = "/projection?lab=pca"

QUESTIONS = (
    Question(
        id="pca-objective",
        asks=N_("What does PCA maximise, and why is the answer an eigenvector?"),
        answer=N_(
            "The variance of the centred rows along a unit vector, which is $u^\\top S u$ for the covariance matrix "
            "$S$. With a Lagrange multiplier for $u^\\top u = 1$, a zero gradient gives $S u = \\lambda u$, and the "
            "variance is then $\\lambda$. So the first component is the eigenvector with the largest eigenvalue. Each "
            "later one is the best at right angles to those before."
        ),
        follow_up=N_("Is that the same as the least reconstruction error?"),
        follow_up_answer=N_(
            "Yes. By Pythagoras, a centred row's squared length is its squared score plus its squared distance from "
            "the line. The lengths are fixed, so what the scores gain, the distances lose."
        ),
        see=(
            Sight(
                f"{_LAB}&mode=derive&data=tilted&n=40&noise=0.3&step=5",
                N_("At the best direction the gradient points along u itself, so S only stretches it."),
            ),
            Sight(
                f"{_LAB}&mode=turn&data=six-points&angle=36.87",
                N_("The best line keeps 12 of the total variance of 14, and the red threads hold the other 2."),
            ),
        ),
        words=N_("PCA, principal component, maximum variance, eigenvalue, eigenvector, reconstruction error"),
    ),
    Question(
        id="pca-how-many",
        asks=N_("How many principal components should be kept?"),
        answer=N_(
            "Enough to hold a chosen share of the variance, often 80% to 95%. A component's share is its eigenvalue "
            "over the sum of them all. Or stop at the elbow of the **scree plot**, where the eigenvalues level off. "
            "If the components feed a model, treat their number as a parameter and choose it by cross-validation."
        ),
        follow_up=N_("Can a component with little variance matter?"),
        follow_up_answer=N_(
            "Yes. PCA never sees the target, so the direction that tells the classes apart may be the one that is "
            "dropped. LDA uses the classes to choose its directions."
        ),
        see=(
            Sight(
                f"{_LAB}&mode=variance&data=marks&n_components=2",
                N_("Two of the six components hold over 90% of the variance, and the other four bars are all small."),
            ),
        ),
        words=N_("explained variance ratio, scree plot, number of components, dimensionality reduction"),
    ),
    Question(
        id="pca-scaling",
        asks=N_("Should PCA use the covariance or the correlation matrix?"),
        answer=N_(
            "Use correlations when the columns have different units. That is the same as standardising them first. "
            "With covariances, the column with the largest numbers takes over the first component, and changing "
            "grams to kilograms changes the answer. Use covariances when the columns share a unit, and their "
            "variances mean something."
        ),
        follow_up=N_("Why centre the columns in either case?"),
        follow_up_answer=N_(
            "Variance is measured from the mean. Without centring, the line has to pass through the origin, and for "
            "points that lie far from it the first direction mostly points at their mean."
        ),
        see=(
            Sight(
                f"{_LAB}&mode=scaling&data=penguins&factor=1",
                N_("From covariances, PC1 is body mass alone. From correlations, all four measurements count."),
            ),
        ),
        words=N_("PCA, covariance matrix, correlation matrix, centring, centering"),
    ),
    Question(
        id="pca-svd",
        asks=N_("How are PCA and the SVD related?"),
        answer=N_(
            "PCA is the SVD of the centred table. If that is $U \\Sigma V^\\top$, the columns of $V$ are the principal "
            "directions, the scores are $U \\Sigma$, and each eigenvalue is $\\sigma^2 / (n - 1)$. Keeping $k$ "
            "components gives the closest table of rank $k$ in squared error."
        ),
        follow_up=N_("Why use the SVD in place of the covariance matrix?"),
        follow_up_answer=N_(
            "Forming the covariance matrix squares the condition number, so small eigenvalues lose digits. With many "
            "columns it is also very large. For a tall table of few columns it is the quicker way, and libraries "
            "use it there."
        ),
        see=(
            Sight(
                f"{_LAB}&mode=svd&data=marks&n_components=2",
                N_("Two layers give back nearly all of the table, and σ² / (n − 1) is the eigenvalue."),
            ),
        ),
        words=N_("SVD, singular value decomposition, low rank approximation, Eckart-Young"),
    ),
)
