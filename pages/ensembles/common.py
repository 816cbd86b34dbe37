"""What the ensemble labs share: the probe, the held-out rows, and a fitted booster with its panels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import wraps
from typing import Any, Generic, TypeVar, cast

import numpy as np

from byhand.engine.arrays import Floats, Labels
from byhand.engine.ensembles.boosting import BoostedClassifier, Booster, BoostStep
from byhand.engine.ensembles.resizing import Fitted
from byhand.engine.trees.columns import Coded
from byhand.engine.trees.rules import Condition
from byhand.engine.trees.tree import Tree
from byhand.figures import Plot
from byhand.figures.ensembles import SumPlot, curve_colors, progress_plot
from byhand.figures.theme import MUTED
from byhand.figures.trees import Names
from byhand.i18n import N_, _
from byhand.lab import Position, Problem, Settings
from byhand.lab.arithmetic import Expr, exp, frac
from byhand.lab.script import table_source

from .case import Followed

FEW_ROWS = 16  # few enough to work on paper
ROW = Position("row", N_("Row to follow"), advanced=True)
LARGEST_POWER = 700  # exp overflows soon after
_MOST_INTERVALS = 20

M = TypeVar("M", bound=Booster)
S = TypeVar("S", bound=BoostStep)
Made = TypeVar("Made", bound=Callable[..., Any])


def kept(method: Made) -> Made:
    """Keeps a method's results with its object, since many lines use the same few."""

    @wraps(method)
    def keeping(self: object, *args: Any) -> Any:
        results = vars(self).setdefault("_kept", {})
        if (method, args) not in results:
            results[method, args] = method(self, *args)
        return results[method, args]

    return cast(Made, keeping)


def coded(problem: Problem) -> Coded:
    return Coded(problem.X, problem.levels)


def engine_imports(problem: Problem, name: str) -> str:
    return f"from byhand.engine import {name}" + ("\nfrom byhand.engine.trees import Coded" * any(problem.levels))


def loss_script(problem: Problem, loss: str = "squared_error") -> str:
    """Lines that print the mean loss of a booster called `model`."""
    formula = {"squared_error": "(y - model.predict(X)) ** 2 / 2", "absolute_error": "np.abs(y - model.predict(X))"}
    own_class = "-np.log((model.predict_proba(X) * (y[:, None] == model.classes_)).sum(axis=1))"
    lines = [f"loss = lambda X, y: np.mean({formula[loss] if problem.task == 'regression' else own_class})"]
    lines.append(f'print("final training loss:", loss({table_source(problem)}, y))')
    if len(problem.y_test):
        lines.append(f'print("final held-out loss:", loss({table_source(problem, "X_test")}, y_test))')
    return "\n".join(lines)


def held_out(problem: Problem) -> tuple[Floats, Labels]:
    """The held-out rows, but for those of a class that edits have removed from training."""
    known = np.isin(problem.y_test, problem.y) | (problem.task == "regression")
    return problem.X_test[known], problem.y_test[known]


def probe_of(problem: Problem, settings: Settings) -> Floats:
    """Until it is moved, the probe stands on a training row left of the middle."""
    start = problem.X[np.abs(_unit(problem, problem.X) - 0.4).sum(axis=1).argmin()]
    return problem.probe(settings.probe, start)


def followed_row(problem: Problem, typed: float | None, otherwise: int) -> tuple[int, list[str]]:
    """The training row nearest to a typed row number, and a note if it is another one."""
    if typed is None:
        return otherwise, []
    row = int(np.abs(problem.rows + 1 - typed).argmin())
    used = int(problem.rows[row]) + 1
    if used == typed:
        return row, []
    return row, [_("Row {typed} is not among the training rows, so row {used} is followed.", typed=typed, used=used)]


def following(problem: Problem) -> Callable[[int], dict[str, str]]:
    """For `Scene.works`."""
    return lambda i: {ROW.name: str(problem.rows[i] + 1)}


def can_be_drawn(problem: Problem) -> bool:
    """Whether the rows are points on a line or in a plane."""
    return len(problem.features) <= 2 and not any(problem.levels) and not np.isnan(problem.X).any()


def intervals(problem: Problem, trees: Sequence[Tree]) -> list[Followed]:
    """A point in each stretch of a single column on which all the trees are constant. Empty if they are many."""
    ends = np.unique(np.concatenate([tree.threshold[~tree.is_leaf] for tree in trees])).tolist()
    if len(problem.features) > 1 or not can_be_drawn(problem) or not 0 < len(ends) < _MOST_INTERVALS:
        return []
    names = Names.of(problem)
    spans = zip([-np.inf, *ends], [*ends, np.inf], strict=True)
    return [Followed(np.array([high]), names.condition(Condition(0, low, high))) for low, high in spans]


def sigmoid(z: Expr) -> Expr:
    return exp(z) if z.value() < -LARGEST_POWER else frac(1, 1 + exp(-z))


def picked(settings: Settings, *names: str) -> dict[str, Any]:
    return {name: settings[name] for name in names}


def _unit(problem: Problem, X: Floats) -> Floats:
    low, high = problem.bounds[:-1].T
    return np.asarray((X - low) / np.where(high > low, high - low, 1))


@dataclass(frozen=True, eq=False)
class Boosted(Generic[M, S]):
    problem: Problem
    model: M
    rounds: Sequence[S]
    training: Floats  # the mean loss of F₀, F₁, …
    held: Floats  # empty if no rows are held out

    @classmethod
    def of(cls, problem: Problem, fitted: Fitted[M, S]) -> "Boosted[M, S]":
        model, rounds = fitted.model, fitted.steps
        target, (X_test, y_test) = model.targets(problem.y, len(problem.y)), held_out(problem)
        training = np.array([model.loss_(target, F).mean() for F in (rounds[0].before, *(r.after for r in rounds))])
        return cls(problem, model, rounds, training, model.staged_loss(X_test, y_test) if len(y_test) else np.empty(0))

    def output_for(self, row: int) -> int:
        """Which of a round's trees is followed: with more than two classes, that of this row's class."""
        if isinstance(self.model, BoostedClassifier) and len(self.model.classes_) > 2:
            return int(self.model.classes_.searchsorted(self.problem.y[row]))
        return 0

    def class_of(self, output: int) -> str:
        """The class whose score this output is, or nothing for a number."""
        if not isinstance(self.model, BoostedClassifier):
            return ""
        return self.problem.classes[int(self.model.classes_[output + (len(self.model.classes_) == 2)])]

    def sum_plot(self, m: int, probe: Floats | None = None) -> SumPlot:
        model, title = self.model, _("The sum after round {m}", m=m) if m else _("The start, F₀")
        classes = model.classes_ if isinstance(model, BoostedClassifier) else None
        plot = SumPlot(self.problem, title)
        plot.points()
        plot.held_out()
        if m and plot.flat and classes is None:
            plot.line(plot.xs, plot.values(model.sum_, slice(m - 1)), MUTED, _("before"), width=1.5, shape="hvh")
        plot.model(model.link(plot.values(model.sum_, slice(m)), m), classes, _("now"))
        if probe is not None:
            plot.probe_at(probe, model.sum_.at(probe[None], slice(m))[0, 0])
        return plot

    def loss_plot(self, m: int) -> Plot:
        training, held = curve_colors(self.problem)
        curves = [(_("training"), training, self.training), (_("held out"), held, self.held)]
        steep = 0 < 20 * self.training[1] < self.training[0] and self.training.min() > 1e-9 * self.training[0]
        return progress_plot(_("The loss"), _("boosting round"), _("mean loss"), curves, m, first=0, log=bool(steep))

    def loss_caption(self, m: int) -> str:
        values = {"m": m, "before": self.training[m - 1], "after": self.training[m]}
        if not len(self.held):
            return _("Round {m} takes the training loss from {before} to {after}.", **values)
        return _(
            "Round {m} takes the training loss from {before} to {after}. The held-out loss is {held}.",
            held=self.held[m],
            **values,
        )
