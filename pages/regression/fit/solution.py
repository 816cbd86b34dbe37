"""What follows the coefficients in any least-squares exercise: the residuals, R², the new case and the answer."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from byhand.i18n import _
from byhand.lab import Panel, Worked
from byhand.lab.arithmetic import Expr
from byhand.lab.outline import Block, Math, RowByRow, Section

from ..predictions import Predictions
from ..shared import equation
from ..sums import Y


def fitted_equation(predictions: Predictions) -> str:
    names = predictions.sums.names
    return equation(names[Y], predictions.beta[0], predictions.beta[1:], names[:Y])


def case_lines(predictions: Predictions, case: Sequence[Expr]) -> list[Worked]:
    return [replace(predictions.at(case, _("Prediction for the new case")), marks=["case"])] if case else []


def quality_lines(predictions: Predictions) -> list[Worked]:
    """RSS, and R² unless the target is constant."""
    varies = predictions.sums.deviations[:, Y].any()
    return [predictions.rss_line(), *([predictions.r_squared_line()] if varies else [])]


def quality_sections(predictions: Predictions, picture: Callable[[], Panel]) -> list[Section]:
    sums = predictions.sums

    def residuals() -> list[Block]:
        lines = (predictions.fitted_line, predictions.residual_line, predictions.square_line)
        header = [Math(r"\hat y"), Math(r"r = y - \hat y"), Math("r^2")]
        table = RowByRow("", header, sums.cells, lambda i: [line(i) for line in lines])
        return [table, predictions.rss_line(), picture()]

    def r_squared() -> list[Block]:
        if not sums.deviations[:, Y].any():
            return [_("The target is constant, so R² is undefined.")]
        header = [Math(r"y - \bar y"), Math(sums.product_symbol(Y, Y, centred=True))]
        table = RowByRow(
            "", header, sums.cells, lambda i: [sums.deviation_line(i, Y), sums.product_line(i, Y, Y, True)]
        )
        return [table, sums.total_line(Y, Y, centred=True), predictions.r_squared_line()]

    return [Section(_("Fitted values and residuals"), residuals), Section(_("How much the fit explains"), r_squared)]


def answer(predictions: Predictions, case: Sequence[Expr]) -> list[Block]:
    results = [replace(line, numbers=line.ref) for line in quality_lines(predictions)]
    return [
        _("The fit is {equation}.", equation=fitted_equation(predictions)),
        *results,
        *case_lines(predictions, case),
    ]


def residual_conventions() -> list[str]:
    return [
        _("A residual is y − ŷ. RSS, the sum of their squares, is also called SSE. R² is measured from the mean of y.")
    ]
