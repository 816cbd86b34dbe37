"""Two columns whose characteristic equation has a whole discriminant root, as points or as their matrix."""

from math import isqrt

from byhand.i18n import N_

from ..kinds import OWN_LABEL, numbers, usual
from .recipe import Order, Recipe, typed

_MOST_TRIES = 400
_EIGENVALUES = usual(numbers("eigenvalues", N_("The eigenvalues"), r"\lambda_{#} = ", each=OWN_LABEL))
_DIRECTION = usual(numbers("direction", N_("First direction"), "v_{1}"))
_SHARE = usual(numbers("share", N_("Share of the first component"), r"\eta_{1}"))


def _is_neat(a: int, b: int, c: int) -> bool:
    """Whether [[a, b], [b, c]] has rational eigenvalues above 0, and directions that are neither axes nor diagonals."""
    discriminant = (a - c) ** 2 + 4 * b**2
    return b != 0 and a != c and a * c > b**2 and isqrt(discriminant) ** 2 == discriminant


def _points(order: Order) -> str | None:
    """The means are whole numbers."""
    dice = order.dice

    def centred() -> list[int]:
        others = [dice.whole(-3, 3) for _row in range(order.size - 1)]
        return [*others, -sum(others)]

    for _try in range(_MOST_TRIES):
        rows = list(zip(centred(), centred(), strict=True))
        sums = (sum(row[i] * row[j] for row in rows) for i, j in ((0, 0), (0, 1), (1, 1)))
        if _is_neat(*sums) and len(set(rows)) == len(rows) and max(map(abs, rows[-1])) <= 4:
            across, up = dice.whole(4, 9), dice.whole(4, 9)
            return typed(["x1", "x2"], [(across + x, up + y) for x, y in rows])
    return None


def _matrix(order: Order) -> str | None:
    for _try in range(_MOST_TRIES):
        a, b, c = order.dice.whole(2, 25), order.dice.whole(-12, 12), order.dice.whole(2, 25)
        if _is_neat(a, b, c):
            return f"S = [[{a}, {b}], [{b}, {c}]]"
    return None


RECIPES = {
    "pca": Recipe(
        wording=N_("Find the principal components of the table, and each row's score on the first."),
        draw=_points,
        sizes=range(4, 9),
        size=5,
        kinds=(
            usual(numbers("covariance", N_("Covariance of the two columns"), "s_{12}¦r_{12}")),
            _EIGENVALUES,
            _DIRECTION,
            _SHARE,
            numbers("scores", N_("Each row's score"), "y_{1}", each=OWN_LABEL),
        ),
        fixed=("kept",),
    ),
    "pca-matrix": Recipe(
        wording=N_("Find the principal components of two columns from their covariance matrix."),
        draw=_matrix,
        sizes=range(2, 3),
        size=2,
        kinds=(
            _EIGENVALUES,
            _DIRECTION,
            _SHARE,
            numbers("loadings", N_("Each column's loading"), r"\rho_{1", each=OWN_LABEL),
        ),
        settings={"n_components": 1},
        fixed=("n_components",),
    ),
}
