"""One run of the perceptron, as arrays. k counts the corrections made, i the rows and j the columns."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Bools, Floats, as_classes
from byhand.engine.perceptron import Correction, Perceptron
from byhand.engine.perceptron.bound import Bound, novikoff_bound
from byhand.engine.perceptron.model import margin_noise
from byhand.lab import Problem, Settings
from byhand.lab.script import arguments, literal
from byhand.lazy import lazy

from .controls import MOST, rows_named

_ROUNDING = 1e-12  # of a weight's largest size in the run


@dataclass(frozen=True)
class Plan:
    """All that decides a run. `order` is the engine's, and `has_product` adds the column x₁x₂."""

    order: tuple[int, ...] = ()
    eta: float = 1.0
    max_iter: int = MOST.default
    plus: int = 1  # the class that counts as +1
    fit_intercept: bool = True
    start: tuple[float, ...] | None = None  # w, then b
    dual: bool = False
    has_product: bool = False

    @classmethod
    def of(cls, problem: Problem, settings: Settings, *, dual: bool = False) -> "Plan":
        in_turn = range(len(problem.y)) if settings.pick == "turn" else ()
        order = tuple(rows_named(problem, settings.order) or in_turn)
        plus = problem.classes.index(settings.positive)
        plan = cls(order, settings.eta, settings.max_iter, plus, settings.fit_intercept, dual=dual)
        if dual or not (settings.weights or settings.bias):
            return plan
        w = settings.weights or [0.0] * len(problem.features)
        return replace(plan, start=(*w, (settings.bias or 0.0) * settings.fit_intercept))

    @property
    def options(self) -> dict[str, object]:
        names = ("order", "max_iter", "fit_intercept", "start", "dual")
        return {"eta0": self.eta} | {name: getattr(self, name) for name in names}

    def script(self) -> str:
        product = "X = np.c_[X, X[:, 0] * X[:, 1]]" if self.has_product else ""
        return f"""
            from byhand.engine import Perceptron

            y = np.where(y == {literal(self.plus)}, 1, -1)
            {product}
            model = Perceptron({arguments(self.options, *self.options)})
            for step in model.steps(X, y):
                if step.number:
                    print(f"correction {{step.number}}: X[{{step.i}}] had margin", y[step.i] * (X[step.i] @ w + b))
                w, b = {"(step.alpha * y) @ X" if self.dual else "step.w"}, step.b
            result = {{"w": w, "b": b, "corrections": model.n_iter_, "stop": model.stop_}}
            print(result)
        """


@dataclass(frozen=True, eq=False)
class Walk:
    """`W`, `b`, `alpha` and `margins` have an entry for the start and for each correction."""

    plan: Plan
    Z: Floats
    y: Floats
    corrected: list[int]  # correction k was of row corrected[k − 1]
    W: Floats
    b: Floats
    stop: str
    cycle_start: int | None

    @property
    def last(self) -> int:
        return len(self.corrected)

    @lazy
    def alpha(self) -> Floats:
        counts = np.zeros((self.last + 1, len(self.y)))
        counts[np.arange(1, self.last + 1), self.corrected] = 1
        return np.asarray(self.plan.eta * counts.cumsum(axis=0))

    @lazy
    def margins(self) -> Floats:
        """What the engine takes for 0 is 0."""
        margins = self.y * (self.W @ self.Z.T + self.b[:, None])
        noise = margin_noise(self.Z, np.append(self.W[0], self.b[0]), self.plan.eta, self.plan.fit_intercept)
        return np.where(np.abs(margins) <= noise, 0.0, margins)

    @lazy
    def is_wrong(self) -> Bools:
        return self.margins <= 0

    @lazy
    def bound(self) -> Bound | None:
        return novikoff_bound(self.Z, self.y)


def walked(problem: Problem, plan: Plan) -> Walk:
    as_classes(problem.y, len(problem.y), at_least=2)
    Z = np.column_stack([problem.Z, problem.Z.prod(axis=1)]) if plan.has_product else problem.Z
    y = np.where(problem.y == plan.plus, 1.0, -1.0)
    model = Perceptron(plan.eta, plan.fit_intercept, plan.max_iter, order=plan.order, dual=plan.dual, start=plan.start)
    steps = list(model.steps(Z, y))
    W = np.array([step.w if isinstance(step, Correction) else (step.alpha * y) @ Z for step in steps])
    b = np.array([step.b for step in steps])
    corrected = [step.i for step in steps if step.i is not None]
    return Walk(plan, Z, y, corrected, _cleaned(W), _cleaned(b), model.stop_, model.cycle_start_)


def walk_of(problem: Problem, plan: Plan) -> Walk:
    return problem.cached(plan, lambda: walked(problem, plan))


def _cleaned(path: Floats) -> Floats:
    return np.where(np.abs(path) <= _ROUNDING * np.abs(path).max(axis=0), 0.0, path)
