"""One split: its counts, impurities and gain, for every threshold and every column."""

from byhand.i18n import N_
from byhand.lab import Lab

from ..common.cart import SPLIT_SYMBOLS
from . import curves, table, threshold, weights

LAB = Lab(
    id="split",
    order=1,
    title=N_("Split"),
    question=N_("What makes one split better than another?"),
    views=(threshold.VIEW, table.VIEW, weights.VIEW, curves.VIEW),
    derivation=N_(
        "Let $w = |D_L| / |D|$. The parent's class shares are the mix $p = w\\,p_L + (1 - w)\\,p_R$. Gini and entropy "
        "are strictly concave, so by Jensen's inequality\n\n"
        "$$I(p) \\ge w\\,I(p_L) + (1 - w)\\,I(p_R).$$\n\n"
        "The gain is never negative, and is 0 only if both children have the parent's shares. Other weights would "
        "not mix to $p$, and the guarantee would be lost. With entropy, the gain is the mutual information between "
        "the side and the class."
    ),
    symbols=SPLIT_SYMBOLS,
    related=("trees/grow", "trees/families", "losses/mutual-information"),
)
