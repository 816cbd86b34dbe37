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
