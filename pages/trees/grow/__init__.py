"""CART, one split to a step."""

from byhand.i18n import N_
from byhand.lab import Lab

from ..common.cart import SPLIT_SYMBOLS
from . import columns, regions

LAB = Lab(
    id="grow",
    order=2,
    title=N_("Grow"),
    question=N_("How does a tree cut up the data, one question at a time?"),
    views=(regions.VIEW, columns.VIEW),
    opens_mixed_on=columns.VIEW,
    derivation=N_(
        "Draw a row from a node, and guess its class by drawing another. The guess is wrong with probability\n\n"
        "$$\\mathrm{Gini}(D) = \\sum_k p_k (1 - p_k) = 1 - \\sum_k p_k^2.$$\n\n"
        "Entropy, $H(D) = -\\sum_k p_k \\log_2 p_k$, is the bits needed to name the class. For either impurity $I$,\n\n"
        "$$\\Delta I = I(D) - \\frac{|D_L|}{|D|} I(D_L) - \\frac{|D_R|}{|D|} I(D_R).$$\n\n"
        "The counts change only when the threshold passes a value, so the midpoints are all that need be tried."
    ),
    symbols=SPLIT_SYMBOLS,
    related=("trees/split", "trees/prune", "ensembles/forest"),
)
