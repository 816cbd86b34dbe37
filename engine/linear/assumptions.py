"""Break one assumption of least squares, and fit a line to many fresh samples of y = 1 + x + noise."""

from dataclasses import dataclass

import numpy as np
from scipy.special import stdtrit

from ..arrays import Floats, check_count, check_option, check_range
from ..randomness import RandomState, generator

FAULTS = ("none", "form", "omitted", "variance", "correlated", "tails")
INTERCEPT = SLOPE = 1.0
NOISE = 0.5
LEVEL = 0.95


@dataclass(frozen=True, eq=False)
class Trials:
    """One entry for each resample. All of them share x."""

    x: Floats  # (n,)
    Y: Floats  # (resamples, n)
    intercepts: Floats
    slopes: Floats
    classical: Floats  # half the width of the slope's 95% interval
    robust: Floats  # the same by HC3

    @property
    def mean(self) -> float:
        return float(self.slopes.mean())

    @property
    def bias(self) -> float:
        return self.mean - SLOPE

    @property
    def spread(self) -> float:
        return float(self.slopes.std(ddof=1))

    def covered(self, reach: Floats) -> int:
        """How many of the intervals slope ± reach hold the true slope."""
        return int(np.count_nonzero(np.abs(self.slopes - SLOPE) <= reach))


def simulate(fault: str, strength: float, n: int, resamples: int, random_state: RandomState = 0) -> Trials:
    """`strength` runs from 0, where nothing is broken, to 1."""
    check_option("fault", fault, FAULTS)
    check_range("strength", strength, 0, 1)
    check_count("n", n, 3)
    check_count("resamples", resamples, 2)
    x = np.linspace(0, 2, n)
    Y = INTERCEPT + SLOPE * x + NOISE * _errors(fault, strength, x, resamples, generator(random_state))
    # Every resample at once. It equals LinearRegression and `infer` on each row of Y.
    offsets = x - x.mean()
    weights = offsets / (offsets @ offsets)
    slopes = Y @ weights
    intercepts = Y.mean(axis=1) - slopes * x.mean()
    squares = (Y - intercepts[:, None] - slopes[:, None] * x) ** 2
    classical = np.sqrt(squares.sum(axis=1) / (n - 2) * (weights @ weights))
    robust = np.sqrt(squares @ (weights / (1 - 1 / n - offsets * weights)) ** 2)
    critical = stdtrit(n - 2, (1 + LEVEL) / 2)
    return Trials(x, Y, intercepts, slopes, critical * classical, critical * robust)


def _errors(fault: str, strength: float, x: Floats, resamples: int, rng: np.random.Generator) -> Floats:
    """All that the line leaves out, in units of NOISE. Every fault starts from the same normal draws."""
    e = rng.standard_normal((resamples, len(x)))
    match fault:
        case "form":  # a cubic term, which is flat at x = 0
            e += 0.4 * strength * x**3
        case "omitted":  # a second cause of y, which rises with x
            e += strength * (x + 0.5 * rng.standard_normal(e.shape))
        case "variance":  # a funnel, with the mean variance still 1
            sd = np.exp(3 * strength * x)
            e *= sd / np.sqrt(np.mean(sd**2))
        case "correlated":  # each error keeps a share of the one before, with the variance still 1
            share = 0.9 * strength
            for i in range(1, len(x)):
                e[:, i] = share * e[:, i - 1] + np.sqrt(1 - share**2) * e[:, i]
        case "tails" if strength > 1e-6:  # Student's t, down to 2.2 degrees of freedom
            freedom = 2.2 / strength
            e /= np.sqrt(rng.chisquare(freedom, e.shape) / freedom)
    return e
