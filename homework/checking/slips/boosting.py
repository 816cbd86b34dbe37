"""Slips in AdaBoost and XGBoost."""

from functools import partial

from byhand.i18n import N_
from byhand.lab.arithmetic import Expr, const, num

from .slip import Place, Slip, everywhere, numerator, terms, with_half, without_half


def _not_lowered(part: Expr, place: Place) -> Expr | None:
    return num(1) if part.args[0].op == "neg" else None


def _from_counts(numbers: Expr, place: Place) -> Expr | None:
    weights = terms(numbers)
    if not all(place.formula_of(weight).startswith("w ") for weight in weights):
        return None
    return const(len(weights)) / const(len(place.run.problem.y))


def _without_lambda(part: Expr, place: Place) -> Expr | None:
    return part.args[0] if place.control_of(part.args[1]) == "reg_lambda" else None


_Ada, _XGB = partial(Slip, labs=("adaboost",)), partial(Slip, labs=("xgboost",))
_SAY, _GAIN = r"^\\alpha = ", r"G_L\^2"

SLIPS = (
    _Ada("half", N_("You left the ½ out of α. This exercise takes α = ½ ln((1 − e)/e)."), without_half, formula=_SAY),
    _Ada(
        "half",
        N_("You put a ½ in α. This exercise raises only the wrong rows, so it takes α = ln((1 − e)/e)."),
        with_half,
        formula=_SAY,
    ),
    _Ada(
        "only-raised",
        N_("You only raised the wrong rows. With the ½ in α, the right rows are also lowered, by exp(−α)."),
        everywhere("exp", _not_lowered),
        formula="^[wZ] ",
    ),
    _Ada(
        "counts",
        N_("You counted the wrong rows. The error is the sum of their weights."),
        _from_counts,
        formula="^e|^$",
    ),
    _Ada("unnormalised", N_("You did not normalise the weights. Divide each by Z."), numerator, formula="^w .*/ Z"),
    _XGB("no-lambda", N_("You left out λ. Add it to H in each denominator."), everywhere("+", _without_lambda)),
    _XGB("half", N_("You left the ½ out of the gain. This exercise has it."), without_half, formula=_GAIN),
    _XGB("half", N_("You halved the gain. This exercise has no ½."), with_half, formula=_GAIN),
)
