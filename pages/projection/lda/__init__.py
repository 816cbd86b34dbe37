"""Linear discriminant analysis: the directions that part the classes, and the classifier that goes with them."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import classify, derive, fisher, project, turn

LAB = Lab(
    id="lda",
    order=2,
    title=N_("LDA"),
    question=N_("Which direction parts the classes best?"),
    views=(turn.VIEW, fisher.VIEW, derive.VIEW, project.VIEW, classify.VIEW),
    derivation=N_(
        "By Bayes' rule, $P(k \\mid x)$ is proportional to the prior $\\pi_k$ times the class's normal density. Its "
        "logarithm, without the constant, is $\\delta_k = -\\tfrac12 (x - \\mu_k)^\\top \\Sigma_k^{-1} (x - \\mu_k) - "
        "\\tfrac12 \\ln |\\Sigma_k| + \\ln \\pi_k$.\n\n"
        "With one $\\Sigma$ for all classes, $x^\\top \\Sigma^{-1} x$ and $\\ln |\\Sigma|$ are the same in every "
        "score and drop out, which leaves $\\delta_k = x^\\top \\Sigma^{-1} \\mu_k - \\tfrac12 \\mu_k^\\top "
        "\\Sigma^{-1} \\mu_k + \\ln \\pi_k$. So $\\delta_2 - \\delta_1$ has the weights $\\Sigma^{-1} (\\mu_2 - "
        "\\mu_1)$. The pooled $\\Sigma$ is a multiple of $S_w$, so that is Fisher's direction."
    ),
    symbols={
        "x": N_("a point as the model sees it: standardised, unless that is switched off"),
        r"\mu_k, n_k, \pi_k": N_("the mean, the number of rows and the prior of class k"),
        "d": N_("the difference between the two classes' means"),
        "S_k, S_w": N_("the scatter matrix of class k, and their sum: the within-class scatter"),
        "S_b": N_("the between-class scatter"),
        "w, z": N_("a direction, and a point's place along it"),
        "J": N_("Fisher's criterion: between-class over within-class scatter, along w"),
        r"\Sigma, \Sigma_k": N_("the pooled covariance, and that of class k alone"),
        r"\delta_k": N_("the discriminant score of class k"),
    },
    related=("projection/pca", "bayes-knn/bayes", "svm/logistic", "clustering/mixture"),
)
