"""A mixture's EM as an exercise: the points, the starting values and the number of iterations."""

from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab import Givens, Method
from byhand.lab.controls import format_number, parse_number
from byhand.lab.method import Texts

from ..stated import CASE_NAMES, ITERATION_NAMES, as_points, cells_in, matrix_text, width_of

_NUMBERED = {f"variance of {k}": (f"σ{k}²", f"σ{k}^2") for k in (1, 2, 3, 4)}  # else σ1^2 would be a twelfth σ


def read(givens: Givens) -> dict[str, str]:
    named, width, values = givens.named, width_of(givens), {}
    if width > 2:
        raise InputError(N_("A mixture is worked on one or two columns, and the points have {d}."), d=width)
    if "means_init" in named:
        means = as_points(named["means_init"], width)
        values["means_init"] = matrix_text(means)
        if "n_components" not in named:
            values["n_components"] = str(len(means))
    if "weights_init" in named:
        values["weights_init"] = ",".join(cells_in(named["weights_init"]))
    if variances := _variances(givens, width):
        values["variances_init"] = matrix_text(variances)
    return values


def _variances(givens: Givens, width: int) -> Texts:
    """A line for each component, however they were given."""
    named = givens.named
    deviations, squared = named.get("sd", ()), named.get("σ^2", ())
    if deviations and squared:  # σ^2 and σ_2 read alike, and beside σ₁ it is the second
        deviations, squared = (*deviations[:1], *squared, *deviations[1:]), ()
    if any(parse_number(cell) <= 0 for cell in cells_in(deviations)):
        raise InputError(N_("A standard deviation must be positive."))
    matrices = named.get("covariance", ())
    if width == 2 and matrices and len(matrices) % 2 == 0 and len(matrices[0]) == 2:
        matrices = tuple(top + bottom for top, bottom in zip(matrices[::2], matrices[1::2], strict=True))
    ways = [
        named.get("variances_init", ()),
        squared,
        tuple(row for key in _NUMBERED for row in named.get(key, ())),
        tuple(tuple(format_number(parse_number(cell) ** 2) for cell in row) for row in deviations),
        matrices,
    ]
    if sum(map(bool, ways)) > 1:
        raise InputError(N_("Give the variances, the standard deviations or the covariances, but only one of them."))
    return as_points(max(ways, key=len), width)


METHOD = Method(
    id="mixture",
    title=N_("EM for a Gaussian mixture"),
    hint=N_("Type the points, then the starting means, variances and weights."),
    example=N_("x = 1, 2, 4, 7, 8\nmeans = 2, 7\nvariances = 4, 4\nweights = 0.5, 0.5\niterations = 1"),
    settings={"n_components": 2, "reg_covar": 0.0, "iterations": 1},
    asks=(
        *("n_components", "means_init", "variances_init", "weights_init", "iterations"),
        *("learn", "covariance_type", "probe"),
    ),
    named={
        "n_components": ("k", "components", "成分数"),
        "means_init": ("means", "mean", "μ", "均值", "初始均值", "均值向量"),
        "variances_init": ("variances", "variance", "var", "方差", "初始方差"),
        "σ^2": ("σ²",),
        **_NUMBERED,
        "sd": ("σ", "std", "standard deviations", "standard deviation", "标准差"),
        "covariance": ("covariances", "cov", "Σ", "协方差", "协方差矩阵"),
        "weights_init": ("weights", "weight", "priors", "π", "α", "w", "权重", "混合系数"),
        "iterations": ITERATION_NAMES,
        "probe": CASE_NAMES,
    },
    read=read,
)
