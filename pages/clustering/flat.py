"""A table of any width as it is drawn: itself, or with more than two columns, their first two principal components."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.data.prepare import Scaler
from byhand.engine.arrays import Floats
from byhand.i18n import _
from byhand.lab import Problem
from byhand.lab.components import principal_components


@dataclass(frozen=True, eq=False)
class Flat:
    problem: Problem
    drawn: Problem
    components: tuple[Scaler, Floats] | None = None

    @classmethod
    def of(cls, problem: Problem) -> "Flat":
        if len(problem.features) <= 2:
            return cls(problem, problem)
        scaler, directions, _shares = problem.cached("components", lambda: principal_components(problem.X, 2))
        X = scaler.apply(problem.X) @ directions
        bounds = np.vstack([np.column_stack([X.min(axis=0), X.max(axis=0)]), problem.bounds[-1]])
        drawn = replace(problem, X=X, features=("PC1", "PC2"), bounds=bounds, scaler=Scaler.identity(2), editable=False)
        return cls(problem, drawn, (scaler, directions))

    @property
    def is_whole(self) -> bool:
        return self.components is None

    @property
    def notes(self) -> list[str]:
        if self.is_whole:
            return []
        return [_("Fitted on {d} columns, and drawn on two principal components.", d=len(self.problem.features))]

    def project(self, Z: Floats) -> Floats:
        """From the model's units to those of `drawn`."""
        if self.components is None:
            return Z
        scaler, directions = self.components
        return scaler.apply(self.problem.scaler.undo(Z)) @ directions
