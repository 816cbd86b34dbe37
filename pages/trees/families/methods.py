"""ID3 and C4.5 as kinds of exercise."""

from byhand.i18n import N_
from byhand.lab import Method

from ..common.case import NAMED
from ..common.sums import BASE_NAMES

_HINT = N_("Type a table whose last column is the class. You can add a new case.")

ID3 = Method(
    id="id3",
    title=N_("ID3"),
    hint=_HINT,
    example=N_(
        "sky, wind, walk\nsun, weak, yes\nsun, strong, yes\ncloud, weak, yes\ncloud, strong, no\n"
        "rain, weak, no\nrain, strong, no\nsun, weak, yes\nnew = cloud, weak"
    ),
    settings={"family": "id3", "max_depth": 30},
    asks=("case", "base", "max_depth"),
    named=NAMED | {"base": BASE_NAMES},
)
C45 = Method(
    id="c45",
    title=N_("C4.5"),
    hint=_HINT,
    example=N_(
        "sky, humidity, walk\nsun, 60, yes\nsun, 90, no\nsun, 70, yes\ncloud, 90, yes\ncloud, 70, yes\n"
        "rain, 60, no\nrain, 80, no\nnew = sun, 75"
    ),
    settings={"family": "c45", "max_depth": 30, "average_gain": False},
    asks=("case", "base", "average_gain", "max_depth", "min_cases"),
    named=NAMED | {"base": BASE_NAMES},
)
