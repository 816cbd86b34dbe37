"""All that differs between the models: how a score becomes a prediction, a loss and an error."""

from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from scipy.special import expit

from byhand.engine.arrays import Floats
from byhand.engine.linear.descent import Loss, half_squared_loss, squared_loss
from byhand.engine.svm.descent import log_loss, log_loss_curvature
from byhand.i18n import N_, _
from byhand.lab import Problem
from byhand.lab.arithmetic import Expr, exp, frac, ln
from byhand.lab.cells import Cells

Formula = tuple[str, Expr]  # in symbols, and with a row's numbers

_SURE = 10  # a score, past which 1 − p keeps too few digits
_HUGE = 100  # an exponent, past which e to it is better not taken


@dataclass(frozen=True)
class Squared:
    """Linear regression. The tables hold e², and the ½ goes with the sum."""

    halved: bool

    score_symbol: ClassVar = r"\hat y"
    loss_symbol: ClassVar = "e^2"
    loss_label: ClassVar = N_("Squared error of row {row} {when}")

    @property
    def engine_loss(self) -> Loss:
        return half_squared_loss if self.halved else squared_loss

    @property
    def loss_divisor(self) -> int:
        return 2 if self.halved else 1

    @property
    def slope_factor(self) -> int:
        return 1 if self.halved else 2

    def curve(self, scores: Floats) -> Floats:
        return scores

    def curvature(self, scores: Floats) -> Floats:
        return np.full(len(scores), float(self.slope_factor))

    def error(self, cells: Cells, i: int, score: Expr, prediction: Expr) -> Formula:
        return r"e = \hat y - y", prediction - cells.y(i)

    def loss(self, cells: Cells, i: int, score: Expr, prediction: Expr, error: Expr) -> Formula:
        return "e^2", error**2

    def conventions(self, problem: Problem) -> list[str]:
        if self.halved:
            return [_("A row's loss is ½e², where e = ŷ − y. The ½ cancels in the gradient.")]
        return [_("A row's loss is e², where e = ŷ − y. With no ½, the gradient has a factor of 2.")]

    def source(self) -> tuple[str, str]:
        """Python for the losses and their slopes, in s and y."""
        return ("(s - y) ** 2 / 2", "s - y") if self.halved else ("(s - y) ** 2", "2 * (s - y)")


@dataclass(frozen=True)
class Logistic:
    """Both ways to write the classes give the same numbers."""

    signed: bool

    score_symbol: ClassVar = "s"
    loss_symbol: ClassVar = r"\ell"
    loss_label: ClassVar = N_("Loss of row {row} {when}")
    loss_divisor: ClassVar = 1
    slope_factor: ClassVar = 1

    @property
    def engine_loss(self) -> Loss:
        return log_loss

    def curve(self, scores: Floats) -> Floats:
        return np.asarray(expit(scores), dtype=float)

    def curvature(self, scores: Floats) -> Floats:
        return log_loss_curvature(scores)

    def probability(self, score: Expr) -> Formula:
        if score.value() < -_HUGE:
            return r"p = \frac{\exp(s)}{1 + \exp(s)}", frac(exp(score), 1 + exp(score))
        return r"p = \frac{1}{1 + \exp(-s)}", frac(1, 1 + exp(-score))

    def error(self, cells: Cells, i: int, score: Expr, prediction: Expr) -> Formula:
        if not self.signed:
            return "e = p - y", prediction - cells.y(i)
        y = cells.sign(i)
        if (y * score).value() > _HUGE:
            return r"e = \frac{-y \exp(-ys)}{1 + \exp(-ys)}", frac(-y * exp(-y * score), 1 + exp(-y * score))
        return r"e = \frac{-y}{1 + \exp(ys)}", frac(-y, 1 + exp(y * score))

    def loss(self, cells: Cells, i: int, score: Expr, prediction: Expr, error: Expr) -> Formula:
        is_second = bool(cells.Y[i])
        if not self.signed and abs(score.value()) <= _SURE:
            return r"\ell = -y \ln p - (1 - y) \ln(1 - p)", -ln(prediction if is_second else 1 - prediction)
        if self.signed:
            symbol, against = "-ys", -cells.sign(i) * score
        else:
            symbol, against = ("-s", -score) if is_second else ("s", score)
        if against.value() > _HUGE:
            return rf"\ell = {symbol} + \ln(1 + \exp(-({symbol})))", against + ln(1 + exp(-against))
        return rf"\ell = \ln(1 + \exp({symbol}))", ln(1 + exp(against))

    def conventions(self, problem: Problem) -> list[str]:
        names = dict(zip(("first", "second"), problem.classes, strict=True))
        if self.signed:
            coding = _("Class “{first}” is y = −1, and class “{second}” is y = +1.", **names)
            loss = _("A row's loss is ℓ = ln(1 + exp(−ys)). Its slope along the score s is e = −y / (1 + exp(ys)).")
        else:
            coding = _("Class “{first}” is y = 0, and class “{second}” is y = 1.", **names)
            loss = _("A row's loss is ℓ = −y ln p − (1 − y) ln(1 − p). Its slope along the score s is e = p − y.")
        return [
            coding,
            _("p is the probability of “{second}”, which is predicted where p is at least ½.", **names),
            loss,
            _("Logarithms are natural. Gradient ascent on the log-likelihood takes the same steps."),
        ]

    def source(self) -> tuple[str, str]:
        return "np.logaddexp(0, (1 - 2 * y) * s)", "np.exp(-np.logaddexp(0, -s)) - y"


Link = Squared | Logistic
