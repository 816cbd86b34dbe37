"""The picture, sentence and numbers of each line from the likelihood to the gradient."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from byhand.engine.arrays import Floats, Ints
from byhand.engine.svm import LogisticRegression
from byhand.engine.svm.objective import logistic_loss
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.theme import ERROR, INK, MODEL, class_color, class_symbol
from byhand.i18n import _
from byhand.lab import Frame, Problem, Settings, Worked
from byhand.lab.arithmetic import Expr, frac, matrix
from byhand.lab.brevity import long_product, long_sum
from byhand.lab.origins import setting

from ..common import signs
from ..working import Linear
from .controls import LEARNING_RATE, PENALTY, START
from .fit import fitted, start_at
from .panels import chance_axis, curve_plot, landscape, landscape_plot, log_loss_plot
from .working import Rows

_BOLDEST = 12  # score. Beyond it, 1 − p has too few digits to divide by
_LEAST_LOG = -600  # of a likelihood that a float still holds


def trial_at(problem: Problem, settings: Settings) -> Floats:
    """Until it is set, a curve that is shifted off the data's middle."""
    x = problem.Z[:, 0]
    w = float(f"{1 / (x.std() or 1):.1g}")
    return start_at(problem, settings.start, (w, round(1 - w * x.mean(), 1)), _BOLDEST)


@dataclass
class Shown:
    problem: Problem
    theta: Floats
    settings: Settings

    def __post_init__(self) -> None:
        self.best = fitted(self.problem, PENALTY.high)  # only to frame the surface, and to refuse a single class
        w, b = (setting(START.name, value) for value in self.theta)
        self.rows, self.cells = Rows(self.problem, Linear([w], b)), self.problem.cells
        self.chances, self.margins = expit(self.rows.scores), signs(self.problem) * self.rows.scores
        self.row = self.problem.nearest_row(self.settings.probe, int(np.abs(self.margins + 0.7).argmin()))
        self.p, self.y = self.rows.chance(self.row), self.cells.y(self.row)
        self.said = {"row": self.cells.name(self.row)}

    def model(self) -> Frame:
        plot = self._data(_("The curve of a trial w and b"))
        self._sticks(plot, [self.row], self.problem.y, INK, dash="dot", width=1.5)
        plot.markers(self.problem.X[self.row, 0], self.p.value(), MODEL, size=13)
        caption = _(
            "The trial curve gives row {row} a probability of {p} for {name}.",
            p=self.p.value(),
            name=self.problem.classes[1],
            **self.said,
        )
        return Frame(
            [plot], caption, [self.rows.score_line(self.row), replace(self.rows.chance_line(self.row), ask=True)]
        )

    def bernoulli(self) -> Frame:
        numbers = self.p**self.y * (1 - self.p) ** (1 - self.y)
        line = self._line(_("Probability of row {row}'s true class", **self.said), r"P(y \mid x)", numbers)
        caption = _(
            "The bar is the probability of the row's true class: under the curve for y = 1, and over it for y = 0."
        )
        return Frame([self._chances(np.array([self.row]))], caption, [line])

    def likelihood(self) -> Frame:
        plot, log = self._chances(self.problem.shown), -logistic_loss(self.margins).sum()
        if log < _LEAST_LOG:
            return Frame(
                [plot], _("The product of all the bars is about 10 to the power {k}.", k=round(log / np.log(10)))
            )
        numbers = long_product(expit(self.margins), self.rows.true_chance, 3, whole=4, marks=self.cells.rows)
        caption = _(
            "The likelihood is the product of all {n} bars. A better curve makes it larger.", n=len(self.margins)
        )
        return Frame([plot], caption, [Worked(_("Likelihood"), "L", numbers, np.exp(log))])

    def loss(self) -> Frame:
        caption = _("The logarithm turns the product into a sum, in which a confident mistake costs most.")
        worked = [replace(self.rows.loss_line(self.row), ask=True), replace(self.rows.mean_loss_line(), formula="J")]
        return Frame([log_loss_plot(self.problem, self.margins, self.row)], caption, worked)

    def by_p(self) -> Frame:
        along, y = np.linspace(0.004, 0.996, 200), self.problem.y[self.row]
        loss, line = float(logistic_loss(self.margins[self.row])), self._by_p()
        plot = Plot(
            _("Row {row}'s loss", **self.said), chance_axis(self.problem), Axis(_("loss"), (-0.2, max(4, 1.2 * loss)))
        )
        plot.line(along, -np.log(along if y else 1 - along), MODEL)
        self._tangent(plot, self.p.value(), loss, line.result, 0.15)
        return Frame(
            [plot],
            _("For row {row}, the loss changes {slope} times as fast as p.", slope=line.result, **self.said),
            [line],
        )

    def sigmoid(self) -> Frame:
        along, line = self._scores_along(), self._by_s()
        plot = Plot(_("Score to probability"), Axis.over(_("score s"), along, pad=0.01), chance_axis(self.problem))
        plot.line(along, expit(along), MODEL)
        self._tangent(plot, self.rows.scores[self.row], self.p.value(), line.result, 2)
        return Frame([plot], _("The sigmoid is steepest at p = ½, and nearly flat where it is confident."), [line])

    def chain(self) -> Frame:
        along = self._scores_along()
        losses = logistic_loss(signs(self.problem)[self.row] * along)
        plot = Plot(
            _("Row {row}'s loss", **self.said), Axis.over(_("score s"), along, pad=0.01), Axis.over(_("loss"), losses)
        )
        plot.line(along, losses, MODEL)
        product = self._line(_("By the chain rule"), r"\partial \ell / \partial s", self._by_p().ref * self._by_s().ref)
        self._tangent(plot, self.rows.scores[self.row], float(logistic_loss(self.margins[self.row])), product.result, 2)
        error = replace(self._line(_("Directly"), "p - y", self.p - self.y), ask=False)
        return Frame(
            [plot], _("The slope is just the error p − y, so it is steepest on a confident mistake."), [product, error]
        )

    def one_row(self) -> Frame:
        plot = self._data(_("Each row's error"))
        self._sticks(plot, self.problem.shown, self.problem.y, ERROR, width=1, opacity=0.5)
        self._sticks(plot, [self.row], self.problem.y, ERROR, "p − y", width=4)
        numbers = (self.p - self.y) * self.cells.z(self.row, 0)
        line = self._line(_("Row {row}'s slope along w", **self.said), r"\partial \ell / \partial w", numbers)
        return Frame([plot], _("A row pulls on b by its error, and on w by its error times its x."), [line])

    def gradient(self) -> Frame:
        plot = self._surface()
        plot.arrow(self.theta, self.theta + self._slopes(), ERROR, width=3)
        plot.line([], [], ERROR, _("gradient"))
        caption = _("The gradient points uphill. Drag the trial w and b: it vanishes at the bottom.")
        return Frame([plot], caption, [replace(self._slope_line(0), ask=True), self._slope_line(1)])

    def update(self) -> Frame:
        rate = self.settings.learning_rate
        after = self.theta - rate * self._slopes()
        old = matrix([*self.rows.linear.w, self.rows.linear.b])
        numbers = old - setting(LEARNING_RATE.name, rate) * matrix([self._slope_line(j).ref for j in (0, 1)])
        plot = self._surface()
        plot.arrow(self.theta, after, INK, width=3)
        caption = _(
            "One step against the gradient takes J from {before} to {after}.",
            before=logistic_loss(self.margins).mean(),
            after=logistic_loss(signs(self.problem) * (after[0] * self.problem.Z[:, 0] + after[1])).mean(),
        )
        return Frame([plot], caption, [Worked(_("w and b after step {k}", k=1), "(w, b)", numbers, after)])

    def convex(self) -> Frame:
        def term(i: int) -> Expr:
            return self.rows.chance(i) * (1 - self.rows.chance(i)) * self.cells.z(i, 0) ** 2

        terms = self.chances * (1 - self.chances) * self.problem.Z[:, 0] ** 2
        numbers = frac(long_sum(terms, term, 1, whole=0, marks=self.cells.rows), self.cells.n)
        caption = _("J never curves downwards, so it has no local minimum to get stuck in.")
        return Frame([self._section()], caption, [Worked(_("Curvature along w"), "H_{ww}", numbers, terms.mean())])

    def _line(self, label: str, formula: str, numbers: Expr) -> Worked:
        return Worked(label, formula, numbers, numbers.value(), ask=True, marks=[self.cells.rows[self.row]])

    def _by_p(self) -> Worked:
        return self._line(
            _("Slope of the loss"), r"\partial \ell / \partial p", frac(self.p - self.y, self.p * (1 - self.p))
        )

    def _by_s(self) -> Worked:
        return self._line(_("Slope of the sigmoid"), r"\partial p / \partial s", self.p * (1 - self.p))

    def _slopes(self) -> Floats:
        errors = self.chances - self.problem.y
        return np.array([np.mean(errors * self.problem.Z[:, 0]), errors.mean()])

    def _slope_line(self, j: int) -> Worked:
        def term(i: int) -> Expr:
            error = self.rows.chance(i) - self.cells.y(i)
            return error if j else error * self.cells.z(i, 0)

        terms = (self.chances - self.problem.y) * (1 if j else self.problem.Z[:, 0])
        numbers = frac(long_sum(terms, term, 1, whole=0, marks=self.cells.rows), self.cells.n)
        return Worked(_("Along b") if j else _("Along w"), rf"\partial_{'wb'[j]} J", numbers, self._slopes()[j])

    def _scores_along(self) -> Floats:
        reach = max(5.0, abs(self.rows.scores[self.row]) + 1)
        return np.linspace(-reach, reach, 100)

    def _data(self, title: str) -> DataPlot:
        plot = curve_plot(self.problem, title, self.theta[None])
        plot.probe(self.problem.X[self.row], height=self.problem.y[self.row])
        return plot

    def _chances(self, rows: Ints) -> DataPlot:
        plot = self._data(_("The probability of the true class"))
        for k in (0, 1):
            self._sticks(
                plot,
                rows[self.problem.y[rows] == k],
                1 - self.problem.y,
                class_color(k),
                width=5 if len(rows) < 40 else 1,
            )
        return plot

    def _sticks(self, plot: Plot, rows: ArrayLike, ends: Floats, color: str, name: str = "", **style: Any) -> None:
        """From the curve to these heights."""
        rows = np.asarray(rows)
        plot.lines(self.problem.X[rows, :1], np.column_stack([self.chances, ends])[rows], color, name, **style)

    def _tangent(self, plot: Plot, x: float, y: float, slope: float, reach: float) -> None:
        k = int(self.problem.y[self.row])
        plot.line([x - reach, x + reach], [y - slope * reach, y + slope * reach], ERROR, _("tangent"))
        plot.markers(x, y, class_color(k), _("row {row}", **self.said), symbol=class_symbol(k), size=14)
        plot.mark([self.cells.rows[self.row]], x, y)

    def _section(self) -> Plot:
        """J along w, at the trial b."""
        x, (w, b) = self.problem.Z[:, 0], self.theta
        ws = w + np.linspace(-4, 4, 81) / x.std()
        losses = logistic_loss(signs(self.problem) * (np.outer(ws, x) + b)).mean(axis=1)
        plot = Plot(_("J stays above every tangent"), Axis.over("w", ws, pad=0.01), Axis.over("J", losses, [0]))
        here = logistic_loss(self.margins).mean()
        plot.line(ws, losses, MODEL, width=3.5)
        plot.line(ws[[0, -1]], here + self._slopes()[0] * (ws[[0, -1]] - w), ERROR, _("tangent"))
        plot.markers(w, here, INK, _("Trial w"), size=12)
        return plot

    def _surface(self) -> Plot:
        corners = np.array([self.theta, np.append(self.best.coef_, self.best.intercept_)])
        unpenalised = LogisticRegression(C=np.inf)
        plot = landscape_plot(_("The mean loss J"), *landscape(self.problem, unpenalised, corners))
        plot.handle(START.name, self.theta[0], self.theta[1], label=_("drag"))
        return plot
