"""Gradient boosting: each small tree is fitted to what the sum so far gets wrong."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import fits, table

LAB = Lab(
    id="gbdt",
    order=3,
    title=N_("Gradient boosting"),
    question=N_("How do small trees add up to a good fit?"),
    views=(fits.VIEW, table.VIEW),
    derivation=N_(
        "Treat the predictions $F(x_1), \\dots, F(x_n)$ as the unknowns of $\\sum_i L(y_i, F(x_i))$. Gradient descent "
        "would move each along\n\n$$r_i = -\\frac{\\partial L(y_i, F)}{\\partial F}\\Big|_{F = F_{m-1}(x_i)}.$$\n\n"
        "That says nothing of new points, so a tree is fitted to the $r_i$ by least squares. Each of its leaves $R$ "
        "then takes the step\n\n$$c_R = \\arg\\min_c \\sum_{x_i \\in R} L(y_i, F_{m-1}(x_i) + c).$$\n\n"
        "For the squared error this is the mean of $y - F$, and for the absolute error a median (we take the lower "
        "one). The log loss has no closed form, so one Newton step is used: $c_R = \\sum r_i / \\sum p_i(1 - p_i)$. "
        "Finally $F_m = F_{m-1} + \\eta\\, c_R$ in each leaf."
    ),
    symbols={
        "F_m": N_("the sum after m rounds: a prediction, the log odds of two classes, or a softmax score"),
        "f_m": N_("what tree m gives: the value of a row's leaf"),
        r"\eta": N_("the learning rate, which shrinks each tree"),
        "r": N_("a row's pseudo-residual: the negative gradient of its loss"),
        "p": N_("the probability that the sum gives to the class"),
        "n, n_k": N_("the number of rows in a leaf, and in class k"),
        "K": N_("the number of classes"),
    },
    related=("ensembles/xgboost", "ensembles/adaboost", "trees/regression", "losses/outliers"),
)
