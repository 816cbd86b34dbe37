"""Naive Bayes on a column of text."""

from byhand.i18n import N_
from byhand.lab import DataChoice, Lab

from . import underflow, words

LAB = Lab(
    id="text",
    order=2,
    title=N_("Spam filter"),
    question=N_("How do the words of a message add up to a verdict?"),
    views=(words.VIEW, underflow.VIEW),
    derivation=N_(
        "Divide one class's posterior by the other's. The common denominator cancels, and the log turns the "
        "product into a sum:\n\n"
        "$$L = \\ln\\frac{P(1)}{P(0)} + \\sum_w x_w \\ln\\frac{P(w \\mid 1)}{P(w \\mid 0)}$$\n\n"
        "This is linear in the counts $x_w$, and $P(1 \\mid x) = 1 / (1 + e^{-L})$, as in logistic regression.\n\n"
        "Multinomial: $P(w \\mid c) = (n_{cw} + \\alpha) / (n_c + V\\alpha)$, where class $c$ has $n_c$ words in "
        "all, and $n_{cw}$ of them are $w$.\n\n"
        "Bernoulli: $P(w \\mid c) = (N_{cw} + \\alpha) / (N_c + 2\\alpha)$, where $N_{cw}$ of the class's $N_c$ "
        "messages have the word. Then $x_w$ is 0 or 1, and each absent word adds "
        "$\\ln\\frac{1 - P(w \\mid 1)}{1 - P(w \\mid 0)}$."
    ),
    chinese_example=DataChoice("messages-zh"),
    symbols={
        "w": N_("a word, one of the V in the training messages"),
        "n_c, n_{cw}": N_("the count of words in class c, and of the word w among them"),
        "N_c, N_{cw}": N_("the count of messages in class c, and of those that have the word w"),
        r"\alpha": N_("smoothing: what is added to every count"),
        "L": N_("the log-odds of the second class against the first"),
        "L_c": N_("with more than two classes, the winner's log-odds against each further class c"),
        "L_0": N_("the log-odds of the prior"),
        r"\Delta": N_("what one step adds to the log-odds"),
        r"\ell_0, \ell_1": N_("each class's sum of logs"),
    },
    related=("bayes-knn/bayes", "svm/logistic", "losses/codes"),
)
