"""One optimiser's run down the loss, and the lowest point that it is heading for."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.engine.linear.descent import descent_steps, hessian, inverse_times
from byhand.engine.optimisers import Adam, Momentum, Plain, Rule
from byhand.engine.svm import LogisticRegression
from byhand.i18n import N_, _
from byhand.lab import Problem, Settings
from byhand.lab.script import literal

from ...descent.links import Link, Logistic, Squared
from ...descent.scene import start_of
from ...descent.working import design_of
from ...svm.logistic.gradient import link_of as logistic_link
from .controls import NAMES
from .working import Optimised

# For the views that have no control for these.
_USUAL = {"fit_intercept": True, "average": "mean", "halved": True, "labels": "table", "bias": None}
_SAFE = 1.7  # over the greatest curvature. From 2 on, descent diverges
_ADAM_STEPS = 5  # in which Adam's rate would move the scores as far as they have to go


def from_handle(settings: Settings, **changes: object) -> Settings:
    """For a view of the surface, which has a handle for the start."""
    return Settings({**settings, **_USUAL, "weights": settings.start, "start_control": "start", **changes})


def link_of(problem: Problem, settings: Settings) -> Link:
    return logistic_link(problem, settings) if problem.task == "classification" else Squared(settings.halved)


def lowest(problem: Problem, settings: Settings) -> Floats | None:
    """The θ of least loss. Where a line separates the classes there is none."""

    def found() -> Floats | None:
        X = design_of(problem, settings)
        if problem.task == "regression":
            return inverse_times(X.T @ X, X.T @ problem.y)
        model = LogisticRegression(np.inf, tol=1e-10, fit_intercept=settings.fit_intercept).fit(problem.Z, problem.y)
        theta = np.append(model.intercept_[: int(settings.fit_intercept)], model.coef_[0])
        return None if model.stop_ == "separated" else theta

    return problem.cached(("lowest", settings.fit_intercept), found)


def suited_rate(problem: Problem, settings: Settings, link: Link) -> float:
    """To one digit: from the loss's greatest curvature, or for Adam from the length of the way."""
    X = design_of(problem, settings)
    curvatures = link.curvature(np.zeros(len(X)))  # a logistic loss curves most at a score of 0
    if settings.optimiser == "adam":
        bottom = lowest(problem, settings)
        sizes = np.sqrt((X**2).mean(axis=0))  # every weight moves by about η, so the largest column limits it
        way = _ADAM_STEPS if bottom is None else (np.abs(bottom - start_of(problem, settings)) * sizes).max()
        return _one_digit(way / _ADAM_STEPS / (sizes.max() or 1))
    if settings.optimiser == "stochastic":
        return _one_digit(1 / ((curvatures * (X**2).sum(axis=1)).max() or 1))
    H = hessian(X, curvatures) / (len(X) if settings.average == "mean" else 1)
    share = 1 if settings.optimiser == "momentum" else _SAFE  # momentum lengthens the steps by itself
    return _one_digit(share / (np.linalg.eigvalsh(H)[-1] or 1))


def optimised(problem: Problem, settings: Settings) -> Optimised:
    """The working's settings hold the rate that is in effect."""
    link, X, start = link_of(problem, settings), design_of(problem, settings), start_of(problem, settings)
    if np.abs(X).max() > 1e50:
        raise InputError(N_("The values are too large to multiply together. Standardise the columns."))
    is_newton = settings.optimiser == "newton"
    eta = 1.0 if is_newton else settings.eta or suited_rate(problem, settings, link)
    settings = Settings(settings | {"eta": eta, "batch": "row" if settings.optimiser == "stochastic" else "all"})
    steps = descent_steps(
        X,
        problem.y.astype(float),
        start,
        link.engine_loss,
        _rule(settings),
        settings.n_steps,
        rows=_rows(len(X), settings),
        average=settings.average == "mean",
        curvature=link.curvature if is_newton else None,
    )
    return Optimised(problem, settings, link, list(steps))


def troubles(working: Optimised) -> list[str]:
    """Why a run ends higher than it began."""
    steps, settings = working.steps, working.settings
    name, ran_away = _(NAMES[settings.optimiser]), len(steps) <= settings.n_steps
    if not ran_away and (steps[-1].objective <= steps[0].objective * (1 + 1e-9) or settings.batch == "row"):
        return []
    if settings.optimiser == "newton":
        return [_("Newton's method overshoots from this start, where the loss hardly curves. Start nearer to 0.")]
    if ran_away:
        return [
            _("{name}: η is too large, so the loss runs away. It stops after step {t}.", name=name, t=len(steps) - 1)
        ]
    return [_("{name}: the steps overshoot, and the loss ends higher than it began. Lower η.", name=name)]


def script(*workings: Optimised) -> str:
    """It runs each, and its `result` has their last θ and J by name."""
    first = workings[0]
    settings, is_logistic = first.settings, isinstance(first.link, Logistic)
    loss = "log_loss" if is_logistic else "half_squared_loss" if settings.halved else "squared_loss"
    curvature = "log_loss_curvature" if is_logistic else f"lambda s: np.full(len(s), {first.link.slope_factor})"
    rules = sorted({type(_rule(working.settings)).__name__ for working in workings})
    lines = [
        "from byhand.engine.linear.descent import descent_steps" + f", {loss}" * (not is_logistic),
        f"from byhand.engine.optimisers import {', '.join(rules)}",
        "from byhand.engine.svm.descent import log_loss, log_loss_curvature\n" * is_logistic,
        f"A = {'np.c_[np.ones(len(X)), X]' if settings.fit_intercept else 'X'}",
        f"start = np.array({literal(first.steps[0].theta)})",
        "result = {}",
    ]
    for own in (working.settings for working in workings):
        options = ", average=False" * (own.average == "sum") + f", curvature={curvature}" * (own.optimiser == "newton")
        options += f", rows={literal(_rows(len(first.problem.y), own))}" * (own.batch == "row")
        lines.append(f"*_, last = descent_steps(A, y, start, {loss}, {_rule(own)!r}, {own.n_steps}{options})")
        lines.append(f'result["{own.optimiser}"] = {{"theta": last.theta, "loss": last.objective}}')
    return "\n".join([*lines, "print(result)"])


def _rule(settings: Settings) -> Rule:
    if settings.optimiser == "momentum":
        return Momentum(settings.eta, settings.beta, settings.nesterov)
    if settings.optimiser == "adam":
        return Adam(settings.eta, settings.beta_1, settings.beta_2, settings.epsilon)
    return Plain(settings.eta)


def _rows(n: int, settings: Settings) -> list[int]:
    if settings.batch == "all":
        return []
    rng, passes = np.random.default_rng(0), range(settings.n_steps // n + 1)
    order = np.concatenate([rng.permutation(n) if settings.shuffle else np.arange(n) for _pass in passes])
    return [*order[: settings.n_steps + 1].tolist()]


def _one_digit(value: float) -> float:
    """Rounded down."""
    lead, _e, power = f"{value:e}".partition("e")
    return float(f"{lead[0]}e{power}") or 1.0
