"""What every model's frames share: the likelihood with its lower bound, Q in numbers, and the gap."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise
from typing import Any, Protocol

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering.em import Bound, EMStep, Latent, em_steps
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, INK, MODEL, MUTED
from byhand.i18n import _
from byhand.lab import Frame, Panel, Scene, Worked
from byhand.lab.arithmetic import Expr, operand
from byhand.lab.script import arguments

from ..common import em_ended, em_place

MOST_ITERATIONS = 59
TOLERANCE = 0.01
_PAGE = 4  # iterations on show at a time
_PARTS = 6  # points for each of them
_FEW_DIGITS = 1e-4

Step = EMStep[Any, Any]


def limits(iterations: int = 0) -> dict[str, Any]:
    """For a set number of iterations, or with 0, until EM converges."""
    return {"max_iter": iterations or MOST_ITERATIONS, "tol": 0 if iterations else TOLERANCE}


def limits_source(iterations: int = 0) -> str:
    """As a script passes them to `em_steps`."""
    return arguments(limits(iterations), "max_iter", "tol")


class Terms(Protocol):
    """A model's working for the bound, at the parameters after t M-steps."""

    def expected(self, t: int, shares: int, /) -> Expr:
        """Q, under the posterior of the parameters after `shares` M-steps."""

    def entropy(self, t: int, /) -> tuple[str, Expr]:
        """H, as a formula and in numbers."""

    def likelihood(self, t: int, /) -> Worked: ...


@dataclass(frozen=True, eq=False)
class Climb:
    """A run of EM. Step 2t is the E-step at θₜ, and step 2t + 1 is the M-step to θₜ₊₁."""

    model: Latent[Any, Any]
    steps: list[Step]
    _pages: dict[int, tuple[Floats, list[Any], Floats]] = field(default_factory=dict)

    @classmethod
    def of(cls, model: Latent[Any, Any], start: Any, iterations: int = 0) -> "Climb":
        return cls(model, list(em_steps(model, start, **limits(iterations))))

    def bound(self, index: int) -> Bound[Any, Any]:
        return Bound.after(self.model, self.steps[index - index % 2])

    def page(self, first: int) -> tuple[Floats, list[Any], Floats]:
        """Places along the straight lines that join θ_first to the next few, their parameters, and ln L there."""
        if first not in self._pages:
            corners = [step.params for step in self.steps[2 * first : 2 * (first + _PAGE) + 1 : 2]]
            between = [
                type(a)(*(x + (y - x) * part / _PARTS for x, y in zip(a, b, strict=True)))
                for a, b in pairwise(corners)
                for part in range(_PARTS)
            ]
            thetas = [*between, corners[-1]]
            levels = np.array([self.model.e_step(theta).log_likelihood for theta in thetas])
            self._pages[first] = (first + np.arange(len(thetas)) / _PARTS, thetas, levels)
        return self._pages[first]


def scene_of(frame: Callable[[int], Frame], climb: Climb, **options: Any) -> Scene:
    def counter(number: int) -> str:
        return em_place(climb.steps[number - 1].kind, climb.steps[number - 1].iteration)

    return Scene(range(1, len(climb.steps) + 1), lambda number: frame(number - 1), counter=counter, **options)


def frame_of(climb: Climb, index: int, panels: Sequence[Panel], own: Sequence[Worked], terms: Terms) -> Frame:
    """`own` are the model's worked lines."""
    step, bound = climb.steps[index], climb.bound(index)
    t, shares = (index + 1) // 2, index // 2
    expected = climb.model.q(step.params, step.posterior)
    floor = expected + bound.entropy
    q = Worked(_("Expected log-likelihood"), "Q", terms.expected(t, shares), expected)
    numbers = q.ref + _entropy(terms, shares, bound.entropy, step.log_likelihood)
    if step.kind == "E":
        last = Worked(_("The bound touches"), r"\ln L = Q + H", numbers, step.log_likelihood)
    else:
        numbers = operand(step.log_likelihood, partial(terms.likelihood, t)) - numbers
        gap = step.log_likelihood - floor
        asked = not any(line.ask for line in own)
        last = Worked(_("Gap to the bound"), r"\mathrm{KL} = \ln L - (Q + H)", numbers, gap, ask=asked)
    return Frame(panels, _caption(climb, index, floor), [*own, q, last])


def _entropy(terms: Terms, t: int, difference: float, level: float) -> Expr:
    """The engine finds H as the `difference` ln L − Q. Where that leaves few digits, H is worked out at once."""

    def line() -> Worked:
        formula, numbers = terms.entropy(t)
        return Worked(_("Entropy of E-step {t}", t=t + 1), "H = " + formula, numbers, numbers.value())

    return operand(difference, line) if abs(difference) > _FEW_DIGITS * (1 + abs(level)) else line().ref


def path_plot(climb: Climb, index: int) -> Plot:
    """The likelihood and the bound along EM's own path, which is a curve however many parameters there are."""
    t = index // 2
    if climb.steps[index].stop:
        return _whole_run(climb)
    places, thetas, levels = climb.page(t // _PAGE * _PAGE)
    first, bound, base = int(places[0]), climb.bound(index), levels[0]
    span = max(float(np.ptp(levels)), 1e-6)
    ticks = {float(t): theta_name(t) for t in range(first, int(places[-1]) + 1)}
    x = Axis(_("the parameters, along EM's path"), (first - 0.1, max(places[-1], first + 1) + 0.1), ticks=ticks)
    low = float(levels.min() - base)
    y = Axis(_("gain since {theta}", theta=theta_name(first)), (low - 0.25 * span, low + 1.15 * span))
    plot = Plot("", x, y)
    draw(plot, climb, index, (places, levels, np.array([bound(theta) for theta in thetas])), (t, t + index % 2), base)
    return plot


def _whole_run(climb: Climb) -> Plot:
    levels = np.array([step.log_likelihood for step in climb.steps[::2]])
    times = np.arange(len(levels))
    plot = Plot(_("Log-likelihood"), Axis.over(_("M-steps"), times, whole=True), Axis.over("ln L", levels.round(9)))
    plot.line(times, levels, MUTED, width=3)
    plot.markers(times, levels, INK, size=6)
    return plot


def draw(
    plot: Plot,
    climb: Climb,
    index: int,
    curves: tuple[Floats, Floats, Floats],
    at: tuple[float, float],
    base: float = 0,
) -> None:
    """`curves` are x, ln L and the bound. `at` is the x of the latest E-step, and that of this step."""
    (xs, levels, floors), step = curves, climb.steps[index]
    assert plot.y.range
    plot.line(xs, levels - base, MUTED, _("log-likelihood"), width=5)
    deepest = 3 * plot.y.range[0] - 2 * plot.y.range[1]
    plot.line(xs, np.maximum(floors - base, deepest), MODEL, _("lower bound"), width=3)
    plot.markers(at[0], climb.steps[index - index % 2].log_likelihood - base, INK, size=11)
    if step.kind == "E":
        plot.line([], [], ERROR, _("gap (KL)"))  # so that the legend holds still
    else:
        top = climb.bound(index)(step.params) - base
        plot.line([at[1]] * 2, [top, step.log_likelihood - base], ERROR, _("gap (KL)"), width=4)
        plot.markers(at[1], top, MODEL, symbol="triangle-up", size=13)


def _caption(climb: Climb, index: int, floor: float) -> str:
    step = climb.steps[index]
    if step.stop == "singular":
        return _("Stopped: the next M-step leaves no variance in some direction, where the likelihood is unbounded.")
    if step.stop:
        return em_ended(step.stop, step.iteration, step.log_likelihood)
    if step.kind == "E":
        return _(
            "E-step {t}: a new bound touches the likelihood at {level}.", t=step.iteration, level=step.log_likelihood
        )
    before = climb.steps[index - 1].log_likelihood
    return _(
        "M-step {t}: θ moves to the top of the bound. The bound gains {lift}, and the likelihood gains {gain}.",
        t=step.iteration,
        lift=round(floor - before, 9),
        gain=round(step.log_likelihood - before, 9),
    )


def theta_name(t: int) -> str:
    return f"θ({t})".translate(str.maketrans("(0123456789)", "⁽⁰¹²³⁴⁵⁶⁷⁸⁹⁾"))
