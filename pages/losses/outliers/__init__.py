"""One far point against three losses."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import centre, line

LAB = Lab(
    id="outliers",
    order=1,
    title=N_("MSE and MAE"),
    question=N_("Drag one point far away. Which loss lets it take the line along?"),
    views=(line.VIEW, centre.VIEW),
    derivation=N_(
        "Predict one number $c$, and set the derivative of each loss to 0.\n\n"
        "$$\\frac{d}{dc}\\sum (y_i - c)^2 = -2\\sum (y_i - c) = 0 \\quad\\Rightarrow\\quad c = \\bar y$$\n\n"
        "$$\\frac{d}{dc}\\sum |y_i - c| = \\#\\{y_i < c\\} - \\#\\{y_i > c\\}$$\n\n"
        "The second changes sign where as many points lie on each side: at the median. For Huber's loss the "
        "condition is $\\sum \\mathrm{clip}(y_i - c, -\\delta, \\delta) = 0$.\n\n"
        "For a line, least MAE is a linear programme, which is solved exactly. A best line can always be found "
        "that passes through two of the points."
    ),
    symbols={
        "r": N_("the ringed point's residual: its value less the prediction"),
        "\\ell(r)": N_("one point's loss"),
        "\\delta": N_("the residual at which Huber's loss turns from squared to straight"),
        "w,\\ b": N_("a line's slope and intercept"),
        "y_0,\\ t": N_("where the ringed point starts from, and how many moves it has made"),
        "\\epsilon,\\ m": N_("δ in units of the noise, and the typical absolute residual that measures the noise"),
        "c": N_("the one number predicted for every row"),
        "n_{<},\\ n_{>}": N_("how many values lie below the prediction, and above it"),
        "y_{(k)}": N_("the k-th smallest value"),
    },
    related=("regression/fit", "regression/likelihood", "svm/fragility"),
)
