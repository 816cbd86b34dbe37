"""The first derivation: from a point's distance to the primal problem, on a line that the visitor drags."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from byhand.figures import DataPlot
from byhand.figures.svm import straight, width_arrow
from byhand.figures.theme import ERROR, INK, MODEL, MUTED
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Problem, Scene, Settings, View, Worked
from byhand.lab.arithmetic import frac, minimum, operand, sqrt
from byhand.lab.derivation import Line, derivation
from byhand.lab.script import joined, literal

from ..common import scale_notes
from ..working import squared_norm, width_line
from .controls import NEEDS, UNSCALED
from .sketches import perpendiculars, points_plot
from .solving import or_inseparable
from .trial import HANDLES, TrialLine, separable_part, set_aside_notes

_MOST_COMPARED = 4  # distances that the minimum lists


@dataclass
class _Shown:
    problem: Problem
    trial: TrialLine

    def __post_init__(self) -> None:
        self.line = self.trial.scored
        self.distances = self.line.margins / np.linalg.norm(self.line.w)
        self.row = int(np.where(self.problem.y == 1, self.distances, -np.inf).argmax())  # the one that is worked
        self.name = self.problem.cells.name(self.row)

    def score(self) -> Frame:
        plot = self._plot(_("A trial line: drag u and v"))
        straight(plot, self.line.w, self.line.b, [1], MUTED, "f = 1", width=1.5, dash="dash")
        caption = _("The trial line passes through u, and w points towards v, where the score is 1.")
        return Frame([plot], caption, [*self.trial.lines, replace(self.line.score_line(self.row), ask=True)])

    def foot(self) -> Frame:
        caption = _("Row {row} lies r from its foot x₀ on the line, in the direction of w.", row=self.name)
        return Frame([self._foot_plot()], caption, [replace(self.line.length_line(), ask=True)])

    def distance(self) -> Frame:
        score, length = self.line.score_line(self.row), self.line.length_line()
        r = Worked(_("Signed distance"), "r", frac(score.ref, length.ref), self.distances[self.row], ask=True, marks=score.marks)
        caption = _("Row {row}'s score, divided by the length of w, is its distance: {r}.", row=self.name, r=r.result)
        return Frame([self._foot_plot()], caption, [score, r])

    def geometric(self) -> Frame:
        plot = self._plot(_("Each point's distance"))
        perpendiculars(plot, self.line, np.arange(len(self.distances)), "γᵢ", width=1.5)
        other = int(np.where(self.problem.y == 0, self.distances, np.inf).argmin())
        right = int((self.distances > 0).sum())
        caption = _("{k} of the {n} points are on their own side, and have γᵢ > 0.", k=right, n=len(self.distances))
        return Frame([plot], caption, [self.line.margin_line(other), replace(self._distance_line(other), ask=True)])

    def margin(self) -> Frame:
        plot, nearest = self._plot(_("The nearest point sets the margin")), self.line.nearest
        least = self.line.margins[nearest]
        straight(plot, self.line.w, self.line.b, [-least, least], MUTED, width=1.5, dash="dash")
        perpendiculars(plot, self.line, [nearest], "γ", width=4)
        rows = np.sort(np.argsort(self.distances, kind="stable")[:_MOST_COMPARED]).tolist()
        numbers = minimum(*(self._distance_line(i).ref for i in rows))
        line = Worked(_("Least of the nearest distances"), r"\gamma", numbers, self.distances[nearest], ask=True)
        name = self.problem.cells.name(nearest)
        caption = _("Row {row} gives this line a margin of {gamma}. Drag the line to widen it.", row=name, gamma=line.result)
        return Frame([plot], caption, [self._distance_line(nearest), line])

    def free_scale(self) -> Frame:
        plot, (w, b), nearest = self._plot(_("Doubling w and b")), (self.line.w, self.line.b), self.line.nearest
        straight(plot, w, b, [-1, 1], MUTED, "f = ±1", width=1.5, dash="dash")
        straight(plot, 2 * w, 2 * b, [-1, 1], MODEL, "2f = ±1", width=1.5, dash="dot")
        numbers = frac(2 * self.line.margin(nearest), sqrt(squared_norm([2 * weight for weight in self.line.linear.w])))
        doubled = Worked(_("With k = 2"), r"\gamma_i", numbers, self.distances[nearest], ask=True)
        caption = _("Doubling w and b moves the lines that score ±1, but neither the boundary nor any distance.")
        return Frame([plot], caption, [self._distance_line(nearest), doubled])

    def rescale(self) -> Frame:
        nearest = self.line.nearest
        plot = self._rescaled_plot(_("Rescaled: f = ±1 touches the nearest point"))
        plot.ring([nearest], "y·f(x) = 1")
        caption = _(
            "Dividing w and b by {least} gives row {row} a functional margin of exactly 1.",
            least=self.line.margins[nearest],
            row=self.problem.cells.name(nearest),
        )
        return Frame([plot], caption, [self.line.margin_line(nearest), self.line.rescaled_line()])

    def width(self) -> Frame:
        line, plot = self.line.rescaled(), self._rescaled_plot(_("No point is inside the band"))
        width_arrow(plot, line.w, line.b)
        length = line.length_line()
        margin = Worked(_("Margin"), r"\gamma", frac(1, length.ref), self.distances.min())
        caption = _("The margin is still {gamma}, and now depends on w alone.", gamma=margin.result)
        return Frame([plot], caption, [length, margin, width_line(line.linear.w)])

    def primal(self) -> Frame:
        line, plot = self.line.rescaled(), self._rescaled_plot(_("A smaller ‖w‖ is a wider band"))
        width_arrow(plot, line.w, line.b)
        cost = replace(line.cost_line(), ask=True)
        caption = _("This line meets every constraint, at a cost of {cost}. Drag it to find a cheaper one.", cost=cost.result)
        return Frame([plot], caption, [cost])

    def if_separating(self, shown: Callable[[], Frame]) -> Callable[[], Frame]:
        return shown if self.distances.min() > 1e-9 * np.abs(self.distances).max() else self._wrong_side

    def _wrong_side(self) -> Frame:
        plot, worst = self._plot(_("A trial line: drag u and v")), self.line.nearest
        plot.ring(np.union1d(np.flatnonzero(self.distances <= 0), [worst]), _("wrong"), ERROR)
        caption = _(
            "Row {row} is not on its own side, so no k > 0 gives it a score of 1. Drag the line between the classes.",
            row=self.problem.cells.name(worst),
        )
        return Frame([plot], caption, [self.line.margin_line(worst)])

    def _distance_line(self, i: int) -> Worked:
        cells = self.problem.cells
        numbers = frac(self.line.margin(i), operand(np.linalg.norm(self.line.w), self.line.length_line))
        label = _("Geometric margin of row {row}", row=cells.name(i))
        return Worked(label, r"\gamma_i", numbers, self.distances[i], marks=[cells.rows[i]])

    def _plot(self, title: str) -> DataPlot:
        plot = points_plot(self.problem, title)
        straight(plot, self.line.w, self.line.b, [0], INK, "f = 0")
        plot.arrow(self.trial.at[0], self.trial.at[1])
        self.trial.add_handles(plot)
        return plot

    def _foot_plot(self) -> DataPlot:
        plot = self._plot(_("From a point to the line"))
        ((x, y),) = perpendiculars(plot, self.line, [self.row], _("distance r"), width=3.5)
        plot.markers(x, y, MODEL, _("foot x₀"), symbol="square", size=11)
        return plot

    def _rescaled_plot(self, title: str) -> DataPlot:
        line = self.line.rescaled()
        plot = points_plot(self.problem, title, margin=(line.w, line.b))
        self.trial.add_handles(plot)
        return plot


def scene(problem: Problem, settings: Settings) -> Scene:
    part = separable_part(problem)
    shown = _Shown(part, TrialLine.placed(TrialLine.separating(part), settings))
    lines = [
        Line("score", r"f(x) = w^\top x + b", N_("The boundary is f = 0, and the sign of f is the predicted class."), shown.score),
        Line(
            "foot",
            r"x = x_0 + r \frac{w}{\|w\|}, \quad f(x_0) = 0",
            N_("f does not change along the boundary, so w is perpendicular to it."),
            shown.foot,
        ),
        Line(
            "distance",
            r"f(x) = f(x_0) + r \frac{w^\top w}{\|w\|} \allowbreak \;\Rightarrow\; r = \frac{f(x)}{\|w\|}",
            N_("Put {foot} into {score}, with wᵀw = ‖w‖²."),
            shown.distance,
        ),
        Line(
            "geometric",
            r"\gamma_i = \frac{y_i\,(w^\top x_i + b)}{\|w\|}",
            N_("The geometric margin: {distance} times y = ±1, which is positive on a point's own side."),
            shown.geometric,
        ),
        Line(
            "margin",
            r"\max_{w, b}\; \gamma, \quad \gamma = \min_i \gamma_i",
            N_("A line's margin is the least of {geometric}. The SVM wants the largest margin."),
            shown.margin,
        ),
        Line(
            "scale",
            r"\frac{y_i\,(k w^\top x_i + k b)}{\|k w\|} = \gamma_i, \quad k > 0",
            N_("A common factor cancels in {geometric}, so the scale of w and b is ours to choose."),
            shown.free_scale,
        ),
        Line(
            "one",
            r"\min_i\; y_i\,(w^\top x_i + b) = 1",
            N_("By {scale}, choose the k that gives the nearest point a functional margin of 1."),
            shown.if_separating(shown.rescale),
        ),
        Line(
            "width",
            r"\gamma = \frac{1}{\|w\|}, \quad y_i\,(w^\top x_i + b) \ge 1",
            N_("Put {one} into {margin}. The band between f = −1 and f = 1 is twice as wide."),
            shown.if_separating(shown.width),
        ),
        Line(
            "primal",
            r"\min_{w, b}\; \tfrac12 \|w\|^2 \allowbreak \quad \text{s.t.}\;\; y_i\,(w^\top x_i + b) \ge 1",
            N_("The primal problem: the largest 1/‖w‖ in {width} is the smallest ½‖w‖², which is convex."),
            shown.if_separating(shown.primal),
        ),
    ]
    return derivation(lines, notes=set_aside_notes(problem, part) + scale_notes(problem))


def trial_script(problem: Problem, trial: TrialLine) -> str:
    """Source that leaves the trial line in w and b, and the rows that it is tried on in X and y, as ±1."""
    u, v = map(literal, problem.scaler.apply(trial.at))
    kept = literal(np.flatnonzero(np.isin(problem.rows, trial.problem.rows)))
    rows = "y = 2 * y - 1" if trial.problem is problem else f"kept = {kept}\nX, y = X[kept], 2 * y[kept] - 1"
    return f"{rows}\nu, v = np.array({u}), np.array({v})\nw = (v - u) / np.sum((v - u) ** 2)\nb = -w @ u"


def code(problem: Problem, settings: Settings) -> str:
    trial = TrialLine.placed(TrialLine.separating(separable_part(problem)), settings)
    margins = """
        functional = y * (X @ w + b)
        result = {"w": w, "b": b, "scores": X @ w + b, "margin": functional.min() / np.linalg.norm(w)}
        if functional.min() > 0:
            result["cost"] = np.sum((w / functional.min()) ** 2) / 2
        print(result)
    """
    return joined(trial_script(problem, trial), margins)


VIEW = View(
    id="primal",
    title=N_("Derive the primal"),
    question=N_("How does “the widest margin” become “minimise ½‖w‖²”?"),
    needs=NEEDS,
    default_data=DataChoice("three-points"),
    controls=(UNSCALED, *HANDLES),
    scene=or_inseparable(scene),
    code=code,
explanation=N_(
        "By fixing the scale of $w$. A point's distance to the line, its **geometric margin**, is $y f(x) / "
        "\\|w\\|$. Multiplying $w$ and $b$ by any positive number changes neither the line nor that distance, so "
        "we may choose the scale at which the nearest point's **functional margin** $y f(x)$ is 1.\n\n"
        "The margin is then $1 / \\|w\\|$, and maximising it is minimising $\\tfrac12\\|w\\|^2$ with every $y_i "
        "f(x_i) \\ge 1$. That is the **primal problem** of the hard-margin SVM. Nothing here is solved yet: the "
        "numbers belong to a trial line that you can drag."
),
)
