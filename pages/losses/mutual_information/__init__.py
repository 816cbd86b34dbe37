"""How much one column tells about another, three ways."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import columns, table

LAB = Lab(
    id="mutual-information",
    order=3,
    title=N_("Mutual information"),
    question=N_("How much does knowing one column tell you about another?"),
    views=(columns.VIEW, table.VIEW),
    explanation=N_(
        "The entropy $H(Y)$ is your uncertainty about $Y$. Once you are told that $X = x$, only that strip of the "
        "picture is left, with an entropy of its own. Weighting the strips by their widths $p(x)$ gives the "
        "**conditional entropy** $H(Y|X)$.\n\n"
        "The drop is the **mutual information**. One value of $X$ can leave you less sure, but the average cannot. "
        "It is 0 exactly when every strip has the same mix, and it is the same with $X$ and $Y$ swapped.\n\n"
        "A decision tree calls this number the **information gain** of splitting on $X$. It is also the KL "
        "divergence from the joint distribution to the one that independent columns would have.\n\n"
        "Counted from few rows and many values, it tends to be too high: chance alone makes the strips differ."
    ),
    derivation=N_(
        "Write both entropies as sums over all cells, using $p(y) = \\sum_x p(x, y)$:\n\n"
        "$$H(Y) - H(Y|X) = -\\sum_{x,y} p(x, y) \\log p(y) + \\sum_{x,y} p(x, y) \\log p(y|x).$$\n\n"
        "Since $p(y|x) = p(x, y)/p(x)$, this is\n\n"
        "$$\\sum_{x,y} p(x, y) \\log\\frac{p(x, y)}{p(x)\\,p(y)} = "
        "\\mathrm{KL}\\big(p(x, y)\\,\\|\\,p(x)\\,p(y)\\big),$$\n\n"
        "which is symmetric in $X$ and $Y$, and never negative."
    ),
    symbols={
        "p(x, y)": N_("the share of rows with both values: a tile's area"),
        "p(x)": N_("the share of rows with one value of X: a strip's width"),
        "p(y|x)": N_("the share of y among those rows: a tile's height"),
        "I(X; Y)": N_("the mutual information"),
    },
    related=("losses/codes", "losses/kl", "trees/split", "trees/families"),
)
