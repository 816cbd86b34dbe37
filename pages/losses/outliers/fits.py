"""The three fits that the outliers lab compares, and the point that it moves."""

from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.linear.robust import Line, fit_absolute, fit_huber, huber_loss
from byhand.lab import Problem

MAD_TO_SD = 1.4826  # for Gaussian noise, σ is this many median absolute residuals


@dataclass(frozen=True, eq=False)
class Fit:
    line: Line
    residuals: Floats
    losses: Floats
    pulls: Floats  # the size of each point's term in the loss's derivative by the slope, or by the one number

    @property
    def shares(self) -> Floats:
        return self.losses / (float(self.losses.sum()) or 1.0)


def arrays(problem: Problem) -> tuple[Floats, Floats]:
    """X and y. With no feature, the one column is what is predicted."""
    return (problem.X, problem.y) if problem.task == "regression" else (problem.X[:, :0], problem.X[:, 0])


def point_losses(name: str, residuals: Floats, delta: float) -> Floats:
    return residuals**2 if name == "MSE" else np.abs(residuals) if name == "MAE" else huber_loss(residuals, delta)


def fit_all(X: Floats, y: Floats, delta: float, absolute: Line | None = None) -> dict[str, Fit]:
    """X has one column, or none. Huber's loss with δ = ∞ is the squared error."""
    lines = {"MSE": fit_huber(X, y, np.inf), "MAE": absolute or fit_absolute(X, y), "Huber": fit_huber(X, y, delta)}
    misses = {name: residuals_of(line, X, y) for name, line in lines.items()}
    pulls = {"MSE": 2 * misses["MSE"], "MAE": _signs(X, misses["MAE"]), "Huber": misses["Huber"].clip(-delta, delta)}
    lever = X[:, 0] - X.mean() if X.size else 1.0
    return {
        name: Fit(lines[name], r, point_losses(name, r, delta), np.abs(pulls[name] * lever))
        for name, r in misses.items()
    }


def _signs(X: Floats, residuals: Floats) -> Floats:
    """The derivative of |r|. Points on the line sit at its corner, and pull as hard as it takes to balance the rest."""
    design = np.column_stack([np.ones(len(X)), (X - X.mean(axis=0)) / np.ptp(X, axis=0)])
    signs, on_line = np.sign(residuals), residuals == 0
    signs[on_line] = np.linalg.lstsq(design[on_line].T, -design.T @ signs)[0].clip(-1, 1)
    return signs


def residuals_of(line: Line, X: Floats, y: Floats) -> Floats:
    """With 0 for a point that is on the line but for rounding, so that a perfect fit has no loss to share out."""
    residuals = y - X @ line.coef - line.intercept
    sizes = np.abs(y) + np.abs(X) @ np.abs(line.coef) + abs(line.intercept)
    return np.where(np.abs(residuals) <= 8 * np.finfo(float).eps * (sizes + np.median(sizes)), 0.0, residuals)


def noise_level(residuals: Floats) -> float:
    """σ̂, an estimate of the noise that far points cannot inflate."""
    away = np.abs(residuals)
    return MAD_TO_SD * float(np.median(away) or away.mean()) or 1.0


def farthest(X: Floats, y: Floats) -> tuple[int, float]:
    """The row that least squares on the other rows misses by most, and the value that it predicts there."""
    centred = (X - X.mean(axis=0))[:, np.ptp(X, axis=0) > 0]
    leverage = 1 / len(y) + (centred**2 / (centred**2).sum(axis=0)).sum(axis=1)
    # Leaving a row out and refitting turns its residual r into r / (1 − leverage).
    misses = residuals_of(fit_huber(X, y, np.inf), X, y) / np.where(leverage < 1 - 1e-9, 1 - leverage, np.inf)
    row = int(np.abs(misses).argmax())
    return row, float(y[row] - misses[row])
