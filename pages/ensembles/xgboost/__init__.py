"""XGBoost: boosting whose trees minimise a penalised, second-order picture of the loss."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import derivation, rounds, rows, splits, table

LAB = Lab(
    id="xgboost",
    order=4,
    title=N_("XGBoost"),
    question=N_("How do two sums, G and H, decide every split and every leaf?"),
    views=(rows.VIEW, splits.VIEW, rounds.VIEW, table.VIEW, derivation.VIEW),
    opens_on=splits.VIEW,
    derivation=N_(
        "The L1 penalty adds $\\alpha |w|$ to a leaf's cost. In the leaf weight and the gain, each $G$ then becomes\n\n"
        "$$T(G) = \\operatorname{sign}(G) \\max(|G| - \\alpha, 0).$$\n\n"
        "The xgboost library leaves the paper's $\\frac12$ out of the gain and compares $\\gamma$ with what remains, "
        "so its $\\gamma$ is twice the paper's."
    ),
    symbols={
        "g, h": N_("the gradient and the Hessian of a row's loss: its slope and curvature"),
        "G, H": N_("their sums over a node's rows"),
        "w": N_("a leaf's weight"),
        "F_m, f_m": N_("the score after m rounds, and the weight of a row's leaf in tree m"),
        r"\Delta": N_("what the leaf adds to the score: η times its weight"),
        r"\lambda, \alpha": N_("the L2 and L1 penalties on leaf weights"),
        "T(G)": N_("G moved towards 0 by α"),
        r"\Omega, T, I_j": N_("a tree's penalty, its number of leaves, and the rows of leaf j"),
        r"\gamma": N_("the least gain that a split must bring"),
        r"\eta": N_("the learning rate, which shrinks each tree"),
        "p": N_("the probability that the sum gives to the class"),
    },
    related=("ensembles/gbdt", "trees/split", "trees/prune", "svm/logistic"),
)
