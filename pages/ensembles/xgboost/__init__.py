"""XGBoost: boosting whose trees minimise a penalised, second-order picture of the loss."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import rounds, rows, splits, table

LAB = Lab(
    id="xgboost",
    order=4,
    title=N_("XGBoost"),
    question=N_("How do two sums, G and H, decide every split and every leaf?"),
    views=(rows.VIEW, splits.VIEW, rounds.VIEW, table.VIEW),
    opens_on=splits.VIEW,
    explanation=N_(
        "XGBoost replaces each row's loss by a parabola, made from its slope $g$ and curvature $h$ at the current "
        "score. A leaf then needs only the sums $G$ and $H$ of its rows. They give its best **leaf weight**, "
        "$-G/(H + \\lambda)$, and the **gain** of any split.\n\n"
        "Each column is sorted once and scanned with running sums, independently of the others. With **bins**, only "
        "their edges are tried. Missing cells are tried on both sides, and the better becomes the **default "
        "direction**.\n\n"
        "$\\lambda$ and $\\alpha$ shrink the weights, $\\eta$ shrinks the whole tree, and after growth $\\gamma$ "
        "prunes "
        "splits from the bottom up.\n\n"
        "The xgboost library reports twice the paper's gain, leaving out its $\\frac12$, and compares $\\gamma$ with "
        "that doubled gain. So does this lab. Any loss with $g$ and $h$ will do: in Python, pass your own as "
        "`objective`."
    ),
    derivation=N_(
        "A tree that adds $w$ to a row's score changes its loss by about $g w + \\frac12 h w^2$. All rows of a leaf "
        "share one $w$, so with the penalty the leaf costs\n\n$$G w + \\frac12 (H + \\lambda) w^2 + \\alpha |w|.$$\n\n"
        "For $\\alpha = 0$ this is least at $w = -G/(H + \\lambda)$, where it equals $-\\frac12 G^2/(H + \\lambda)$. "
        "Splitting a leaf in two therefore saves\n\n$$\\frac12 \\left[\\frac{G_L^2}{H_L + \\lambda} + "
        "\\frac{G_R^2}{H_R + \\lambda} - \\frac{G^2}{H + \\lambda}\\right].$$\n\n"
        "The paper subtracts $\\gamma$ from this. The library subtracts it from the bracket alone, so its $\\gamma$ is "
        "twice the paper's. With $\\alpha > 0$, each $G$ becomes $T(G) = \\operatorname{sign}(G) \\max(|G| - \\alpha, "
        "0)$."
    ),
    symbols={
        "g, h": N_("the slope and the curvature of a row's loss"),
        "G, H": N_("their sums over a node's rows"),
        "w": N_("a leaf's weight"),
        "F_m, f_m": N_("the score after m rounds, and the weight of a row's leaf in tree m"),
        r"\Delta": N_("what the leaf adds to the score: η times its weight"),
        r"\lambda, \alpha": N_("the L2 and L1 penalties on leaf weights"),
        "T(G)": N_("G moved towards 0 by α"),
        r"\gamma": N_("the least gain that a split must bring"),
        r"\eta": N_("the learning rate, which shrinks each tree"),
        "p": N_("the probability that the sum gives to the class"),
    },
    related=("ensembles/gbdt", "trees/split", "trees/prune", "svm/logistic"),
)
