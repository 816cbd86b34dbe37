"""Naive Bayes on a table: the prior times a factor for each feature."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import duplicate, gaussian, generative, table

LAB = Lab(
    id="bayes",
    order=1,
    title=N_("Naive Bayes"),
    question=N_("How do a prior and one factor for each feature multiply into a prediction?"),
    views=(table.VIEW, gaussian.VIEW, duplicate.VIEW, generative.VIEW),
    derivation=N_(
        "Bayes' rule gives\n\n"
        "$$P(c \\mid x) = \\frac{P(c)\\,P(x \\mid c)}{\\sum_{c'} P(c')\\,P(x \\mid c')}$$\n\n"
        "A table of $P(x \\mid c)$ would need a cell for every combination of values. Assuming independence within "
        "a class leaves one small table for each feature:\n\n"
        "$$P(x \\mid c) = \\prod_j P(x_j \\mid c)$$\n\n"
        "Maximum likelihood gives $P(x_j = v \\mid c) = N_{cv} / N_c$ for a category, and the class's mean and "
        "variance (dividing by $N_c$) for a number. Under a symmetric Dirichlet prior with parameter $\\alpha$, the "
        "posterior mean is $(N_{cv} + \\alpha) / (N_c + S\\alpha)$ instead. Li Hang writes $\\lambda$ for $\\alpha$."
    ),
    symbols={
        "c": N_("a class, one of K"),
        "N, N_c": N_("the count of training rows, and of those in class c"),
        "N_{cv}": N_("the count of rows in class c that have the value v"),
        "S": N_("the count of different values in the column"),
        r"\alpha": N_("smoothing: what is added to every count"),
        r"\mu, \sigma": N_("the column's mean and standard deviation within the class"),
        r"s^2, s_{all}^2": N_("the column's variance within the class, and over all rows"),
        r"\epsilon": N_("a tiny share, 10⁻⁹, that keeps σ above 0"),
        "L": N_("the log-odds of the second class against the first"),
    },
    related=("bayes-knn/text", "svm/logistic", "clustering/mixture"),
)
