"""The four ways to prune, as kinds of exercise."""

from byhand.i18n import N_
from byhand.lab import Method

from ..common.case import CASE_NAMES
from ..common.sums import BASE_NAMES

_VALIDATED = N_(
    "sky, wind, walk\nsun, weak, yes\nsun, strong, yes\nsun, weak, yes\ncloud, weak, yes\ncloud, strong, no\n"
    "cloud, weak, yes\nrain, weak, no\nrain, strong, no\ncloud, strong, yes\nrain, weak, no\nsun, strong, yes\n"
    "validation = 9, 10, 11\nnew = cloud, strong"
)
_VALIDATED_HINT = N_("Type a table with the class last, then rows such as validation = 4, 5, 8.")
_NAMED = {"case": CASE_NAMES, "base": BASE_NAMES, "family": ("algorithm", "算法")}
_VALIDATED_NAMED = _NAMED | {
    "validation": ("validation rows", "validation set", "valid", "验证集", "验证"),
    "tie_class": ("tie", "ties", "平局"),
}

COST_COMPLEXITY = Method(
    id="cost-complexity",
    title=N_("Cost-complexity pruning"),
    hint=N_("Type a table whose last column is the target. You can add α and a new case."),
    example=N_("x: 1 2 3 4 5 6 7 8\nclass: A A A B A B B B\nalpha = 0.15\nnew = 5"),
    asks=("ccp_alpha", "case", "cost", "cost_unit", "criterion", "one_level", "folds"),
    named={"ccp_alpha": ("alpha",), "case": CASE_NAMES, "folds": ("折数",)},
)
PENALTY = Method(
    id="leaf-penalty",
    title=N_("Pruning by a penalty on leaves"),
    hint=N_("Type a table whose last column is the class, and α. You can add a new case."),
    example=N_(
        "sky, wind, walk\nsun, weak, yes\nsun, strong, yes\nsun, weak, yes\ncloud, weak, yes\ncloud, strong, no\n"
        "cloud, weak, yes\nrain, weak, no\nrain, strong, no\nrain, weak, no\nalpha = 3\nnew = cloud, strong"
    ),
    settings={"average_gain": False},
    asks=("alpha", "case", "family", "base", "average_gain"),
    named=_NAMED | {"alpha": ()},
)
PRE = Method(
    id="pre-pruning",
    title=N_("Pre-pruning"),
    hint=_VALIDATED_HINT,
    example=_VALIDATED,
    settings={"average_gain": False},
    asks=("validation", "case", "family", "tie_class", "base", "average_gain"),
    named=_VALIDATED_NAMED,
)
POST = Method(
    id="post-pruning",
    title=N_("Post-pruning"),
    hint=_VALIDATED_HINT,
    example=_VALIDATED,
    settings={"average_gain": False},
    asks=("validation", "case", "family", "cut_ties", "tie_class", "base", "average_gain"),
    named=_VALIDATED_NAMED,
)
