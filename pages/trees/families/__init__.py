"""ID3, C4.5 and CART on one table."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import compare, one, rules

LAB = Lab(
    id="families",
    order=3,
    title=N_("Families"),
    question=N_("ID3, C4.5 and CART get the same table. Why do they grow different trees?"),
    views=(compare.VIEW, one.VIEW, rules.VIEW),
    derivation=N_(
        "A column $A$ parts $D$ into $D_1, \\dots, D_V$. Then\n\n"
        "$$H(D \\mid A) = \\sum_v \\frac{|D_v|}{|D|} H(D_v), \\qquad g(D, A) = H(D) - H(D \\mid A),$$\n\n"
        "$$\\mathrm{IV}(A) = -\\sum_v \\frac{|D_v|}{|D|} \\log_2 \\frac{|D_v|}{|D|}, \\qquad "
        "\\mathrm{Gini}(D, A) = \\sum_v \\frac{|D_v|}{|D|} \\mathrm{Gini}(D_v).$$\n\n"
        "An ID has $H(D \\mid A) = 0$, the best possible, but also $\\mathrm{IV} = \\log_2 |D|$, the largest possible."
        "\n\nWith blanks, C4.5 takes the gain on the known rows $\\tilde{D}$, scales it by their share $\\rho$, and "
        "counts the blanks as one more branch in $\\mathrm{IV}$. ID3 here takes a blank as one more value."
    ),
    symbols={
        "A": N_("the column that is split on"),
        "H": N_("entropy, in bits"),
        "g(D, A)": N_("the information gain of column A on the rows D"),
        "g_R(D, A)": N_("gain ratio"),
        "\\mathrm{IV}": N_("split information, or intrinsic value: the entropy of the branch sizes"),
        "\\tilde{D}, \\rho": N_("the rows in which the column is known, and their share of the weight"),
        "N_t, N_{tk}": N_("the rows in leaf t, and those of class k among them"),
    },
    related=("trees/split", "trees/prune", "losses/mutual-information"),
)
