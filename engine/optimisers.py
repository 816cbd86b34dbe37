"""Rules that turn a gradient g into a change of the weights. A rule holds its settings, and an `Update` its memory.

    update = AT_REST
    while ...:
        update = rule(gradient(theta), update)
        theta = theta + update.change

Every rule works entry by entry, so θ may have any shape.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from .arrays import Floats, check_range
from .errors import N_, InputError

_ZERO = np.broadcast_to(0.0, ())


class Update(NamedTuple):
    """Update number `t`, θ ← θ + `change`, with what the rule carries to the next one."""

    t: int
    change: Floats
    velocity: Floats = _ZERO  # momentum's
    m: Floats = _ZERO  # Adam's running mean of g
    v: Floats = _ZERO  # and of g²


AT_REST = Update(0, _ZERO)
Rule = Callable[[Floats, Update], Update]


@dataclass(frozen=True)
class Plain:
    """θ ← θ − ηg."""

    eta: float

    def __post_init__(self) -> None:
        check_range("eta", self.eta, 0, above=True)

    def __call__(self, g: Floats, last: Update) -> Update:
        return Update(last.t + 1, -self.eta * g)


@dataclass(frozen=True)
class Momentum:
    """v ← βv − ηg, and θ ← θ + v.

    With `nesterov`, θ ← θ + βv − ηg, as in scikit-learn and PyTorch: θ is then the point that Nesterov looks ahead to.
    """

    eta: float
    beta: float = 0.9
    nesterov: bool = False

    def __post_init__(self) -> None:
        check_range("eta", self.eta, 0, above=True)
        check_range("momentum", self.beta, 0, 1)

    def __call__(self, g: Floats, last: Update) -> Update:
        velocity = self.beta * last.velocity - self.eta * g
        change = self.beta * velocity - self.eta * g if self.nesterov else velocity
        return Update(last.t + 1, change, velocity)


@dataclass(frozen=True)
class Adam:
    """θ ← θ − η m̂/(√v̂ + ε), where m̂ and v̂ are running means of g and g², corrected for having started at 0.

    With `corrected_rate` the corrections go into η, as in scikit-learn. Then ε is added to √v, not to √v̂.
    """

    eta: float
    beta_1: float = 0.9
    beta_2: float = 0.999
    epsilon: float = 1e-8
    corrected_rate: bool = False

    def __post_init__(self) -> None:
        check_range("eta", self.eta, 0, above=True)
        check_range("epsilon", self.epsilon, 0, above=True)
        for name, beta in (("beta_1", self.beta_1), ("beta_2", self.beta_2)):
            check_range(name, beta, 0, 1)
            if beta == 1:
                raise InputError(N_("{name} must be below 1, or Adam's correction divides by 0."), name=name)

    def __call__(self, g: Floats, last: Update) -> Update:
        t = last.t + 1
        m = self.beta_1 * last.m + (1 - self.beta_1) * g
        v = self.beta_2 * last.v + (1 - self.beta_2) * g**2
        if self.corrected_rate:
            rate = self.eta * np.sqrt(1 - self.beta_2**t) / (1 - self.beta_1**t)
            return Update(t, -rate * m / (np.sqrt(v) + self.epsilon), m=m, v=v)
        m_hat = m / (1 - self.beta_1**t)
        v_hat = v / (1 - self.beta_2**t)
        return Update(t, -self.eta * m_hat / (np.sqrt(v_hat) + self.epsilon), m=m, v=v)
