"""The data and the controls that the views share."""

from byhand.i18n import N_
from byhand.lab import Choice, Count, DataChoice, FromData, LogScale, Number, Position

from ...trees.common.needs import every_column
from ..needs import rounds_within

TABLE_NEEDS = every_column("either", max_rows=2000)
EXAMPLE = DataChoice("moons", noise=0.3)

N_ESTIMATORS = Count("n_estimators", N_("Rounds"), 20, 1, 200, rewinds=True, room=rounds_within(40_000_000))
TREE = Count("tree", N_("Tree of round"), 1, 1, 30)
TREE_OF = FromData(
    "tree_of",
    N_("Class whose tree is shown"),
    None,
    lambda problem: problem.classes,
    when={"task": "classification"},
    advanced=True,
)
REG_LAMBDA = LogScale("reg_lambda", N_("λ, the L2 penalty on leaf weights"), 1.0, 0.1, 1000, also=(0,))
GAMMA = LogScale(
    "gamma",
    N_("γ, the price of a leaf"),
    0.0,
    0.1,
    1000,
    also=(0,),
    help=N_("It is compared with the gain, which by default is the xgboost library's: twice the paper's."),
)
TREE_SIZE = (REG_LAMBDA, GAMMA, Count("max_depth", N_("Depth of each tree"), 2, 1, 6))
TUNING = (
    LogScale("learning_rate", N_("η, the learning rate"), 0.3, 0.01, 1, advanced=True),
    LogScale("reg_alpha", N_("α, the L1 penalty on leaf weights"), 0.0, 0.1, 100, also=(0,), advanced=True),
    LogScale("min_child_weight", N_("Least H in a leaf (min_child_weight)"), 1.0, 0.1, 100, also=(0,), advanced=True),
    Count("max_bin", N_("Most bins in a column"), 256, 2, 256, advanced=True),
    Number("subsample", N_("Share of rows for each tree"), 1.0, 0.1, 1, 0.05, advanced=True),
    Number("colsample_bytree", N_("Share of columns for each tree"), 1.0, 0.1, 1, 0.05, advanced=True),
    Position(
        "base_score",
        N_("Base score"),
        advanced=True,
        help=N_("Every row's first prediction: for two classes, a probability. Left blank, it is the best constant."),
    ),
    Choice(
        "gain",
        N_("The gain is written"),
        "library",
        {"library": N_("Without ½ (the library)"), "paper": N_("With ½ (the paper)")},
        advanced=True,
    ),
)
