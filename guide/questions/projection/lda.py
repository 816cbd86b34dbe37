"""Linear discriminant analysis, as a projection and as a classifier."""

from byhand.i18n import N_

from ...question import Question, Sight

_LAB = "/projection?lab=lda"

QUESTIONS = (
    Question(
        id="lda-or-pca",
        asks=N_("How does LDA differ from PCA?"),
        answer=N_(
            "LDA uses the labels, and PCA does not. PCA keeps the directions in which all the points vary most. LDA "
            "keeps those in which the classes' means lie far apart for the scatter within each class. So where the "
            "classes differ along a direction of little variance, PCA drops just what a classifier needs."
        ),
        table=N_(
            "| | PCA | LDA |\n|---|---|---|\n"
            "| Labels | Not used | Needed |\n"
            "| Maximises | Variance | Between-class over within-class scatter |\n"
            "| Directions | At most one for each column | Also at most $K - 1$ |\n"
            "| At right angles | Yes | Not in general |\n"
            "| Depends on units | Yes | No |"
        ),
        follow_up=N_("Why are there at most K − 1 directions?"),
        follow_up_answer=N_(
            "The between-class scatter is built from the gaps between $K$ class means and the overall mean. Weighted "
            "by the classes' sizes, those gaps add up to 0. So its rank is at most $K - 1$, and every further "
            "eigenvalue is 0."
        ),
        see=(
            Sight(
                f"{_LAB}&mode=turn&data=parallel&angle=45",
                N_("On PCA's line the two classes overlap. Press “Fisher's line”, and they part."),
            ),
            Sight(
                f"{_LAB}&mode=project&data=wine",
                N_("Three classes give two directions. The first parts them better than the first component does."),
            ),
        ),
        words=N_("LDA versus PCA, supervised dimensionality reduction, rank, number of discriminants"),
    ),
    Question(
        id="fisher-direction",
        asks=N_("How do you derive Fisher's linear discriminant?"),
        answer=N_(
            "Maximise $J = w^\\top S_b w / w^\\top S_w w$, the squared gap between the projected means over the "
            "scatter within the classes. The length of $w$ is free, so fix the denominator at 1. A Lagrange "
            "multiplier gives $S_b w = \\lambda S_w w$. With two classes, $S_b w$ always lies along the difference "
            "of the means, so $w$ is $S_w^{-1} (\\mu_2 - \\mu_1)$."
        ),
        follow_up=N_("Why not just project onto the line through the two means?"),
        follow_up_answer=N_(
            "That line keeps the means furthest apart, but ignores how the classes spread. If they are long and "
            "slanted, they overlap on it. It is the best line only when it is a principal axis of $S_w$, as it is "
            "for round classes."
        ),
        see=(
            Sight(
                f"{_LAB}&mode=derive&data=parallel&n=30&step=6",
                N_("The best w is where a line of equal numerator just touches the constraint."),
            ),
            Sight(
                f"{_LAB}&mode=fisher&data=parallel&step=3",
                N_("Along the line through the means the classes overlap. At the next step, they part."),
            ),
        ),
        words=N_("Fisher's criterion, Rayleigh quotient, generalised eigenvalue, scatter matrices, derive LDA"),
    ),
    Question(
        id="lda-or-qda",
        asks=N_("When should you use LDA, QDA or Gaussian naive Bayes?"),
        answer=N_(
            "All three fit a normal distribution to each class, and differ in its covariance. LDA shares one, so it "
            "suits classes of one shape, or few rows. QDA fits one to each class, so it follows different shapes but "
            "needs many rows in every class. Naive Bayes keeps only the variances, which is cheap with many columns "
            "but ignores their correlations."
        ),
        table=N_(
            "| | LDA | QDA | Naive Bayes |\n|---|---|---|---|\n"
            "| Covariance | Shared | One for each class | One for each class, diagonal |\n"
            "| Its parameters, for $p$ columns | $p(p + 1)/2$ | $K p(p + 1)/2$ | $K p$ |\n"
            "| Boundary | Linear | Quadratic | Quadratic |"
        ),
        follow_up=N_("LDA and logistic regression both give linear log-odds. How do they differ?"),
        follow_up_answer=N_(
            "In how they are fitted. LDA is generative: it takes the weights from the means and the covariance, which "
            "is more efficient if the classes really are normal. Logistic regression maximises the likelihood of the "
            "labels alone, so it assumes less about the columns."
        ),
        see=(
            Sight(
                f"{_LAB}&mode=classify&data=crossed&model=qda",
                N_("The classes differ mostly in shape, and only QDA follows that."),
            ),
            Sight(
                f"{_LAB}&mode=classify&data=parallel&n=200&model=bayes",
                N_("The classes have one slanted shape. LDA does as well as QDA, and naive Bayes does worse."),
            ),
        ),
        words=N_("QDA, quadratic discriminant, Gaussian discriminant analysis, shared covariance, LDA assumptions"),
    ),
    Question(
        id="lda-fails",
        asks=N_("When does LDA fail?"),
        answer=N_(
            "When the classes differ in shape but hardly in mean, as a ring around a disc does: no direction then "
            "parts the means. It also suffers from outliers, which move the means and the scatter, and from classes "
            "that have several clusters. With nearly as many columns as rows, it overfits."
        ),
        follow_up=N_("What if the within-class scatter is singular?"),
        follow_up_answer=N_(
            "It always is when the columns outnumber the rows less the classes. Add a small multiple of the identity, "
            "which is called shrinkage, or first reduce the columns with PCA. A pseudo-inverse also gives an answer, "
            "but ignores the directions in which no class varies."
        ),
        see=(
            Sight(
                f"{_LAB}&mode=classify&data=circles",
                N_("The two rings have almost the same mean. LDA is near chance, and QDA gets nearly all rows right."),
            ),
        ),
        words=N_("limitations of LDA, singular scatter matrix, small sample size, shrinkage, equal means"),
    ),
)
