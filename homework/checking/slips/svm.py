"""Slips in the SVM's dual and in SMO."""

from byhand.i18n import N_
from byhand.lab.arithmetic import Expr

from .slip import Place, Slip, everywhere, with_half


def _unclipped(numbers: Expr, place: Place) -> Expr | None:
    return numbers.args[0].args[0] if numbers.op == "min" and numbers.args[0].op == "max" else None


_WIDTH = r"^2 / \\\|w\\\|"

SLIPS = (
    Slip("half-margin", N_("You took 1/‖w‖, which is one side. The whole margin is 2/‖w‖."), with_half, formula=_WIDTH),
    Slip(
        "root",
        N_("You left out the square root."),
        everywhere("sqrt", lambda part, place: part.args[0]),
        formula=_WIDTH,
    ),
    Slip("unclipped", N_("You did not clip α. It must stay between L and H."), _unclipped, formula=r"\\min\(\\max"),
)
