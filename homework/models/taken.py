"""What can be taken out of a run, in the user's own names and units: its rows, its model and its edited table."""

from copy import deepcopy
from typing import Any

import numpy as np
import pandas as pd

from byhand.data.prepare import Scaler
from byhand.engine.arrays import Floats
from byhand.engine.base import Estimator
from byhand.engine.names import in_order
from byhand.engine.networks import MLPRegressor
from byhand.lab import Problem
from byhand.lab.run import Run
from byhand.pages.networks.backprop.targets import Targets

_TAKING_ROWS = ("predict", "predict_proba", "decision_function", "transform", "score", "score_samples", "kneighbors")


class Standardising:
    """A `model` that was fitted on standardised columns, with the `scaler` before it, as in a pipeline.

    Its methods take rows in the table's own units. Its fitted attributes are the model's, so in standardised ones.
    """

    def __init__(self, scaler: Scaler, model: Estimator) -> None:
        self.scaler = scaler
        self.model = model

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or not (name in _TAKING_ROWS or name.endswith("_") or name == "get_params"):
            raise AttributeError(f"{name!r} is not passed on. The model itself, for standardised rows, is `.model`.")
        found = getattr(self.model, name)
        return (lambda X, *more, **named: found(self._scaled(X), *more, **named)) if name in _TAKING_ROWS else found

    def _scaled(self, X: Any) -> Any:
        names = list(self.model.feature_names_in_)
        rows = np.asarray(in_order(X, names), dtype=float)
        return self.scaler.apply(rows) if rows.shape[-1:] == (len(names),) else rows  # which the model refuses

    def __repr__(self) -> str:
        return f"Standardising({self.model!r})"


class StandardisingTarget(Standardising):
    """A network that learnt the standardised target too. It predicts in the target's own units."""

    def __init__(self, scaler: Scaler, model: Estimator, target: Scaler) -> None:
        super().__init__(scaler, model)
        self.target = target

    def predict(self, X: Any) -> Floats:
        return self.target.undo(super().__getattr__("predict")(X))

    def score(self, X: Any, y: Any) -> float:
        return float(super().__getattr__("score")(X, self.target.apply(np.asarray(y, dtype=float))))


def training_rows(run: Run) -> tuple[pd.DataFrame, "pd.Series[Any] | None"]:
    """Indexed by their places in the table. Clustering has no target."""
    problem = _problem(run)
    cells = {problem.features[0]: problem.documents} if problem.documents else problem.named(problem.X)
    X = pd.DataFrame(cells, problem.rows, list(problem.features)).infer_objects()
    if problem.task == "none":
        return X, None
    return X, pd.Series(_targets(run, problem.y), problem.rows, name=problem.target)


def refitted(run: Run, shown: Estimator) -> Estimator | Standardising:
    """A lab fits codes. This is the same model on the columns' names, levels and classes, and is the caller's own."""
    (X, y), problem = training_rows(run), run.problem
    model = type(shown)(**deepcopy(shown.get_params(deep=False)))
    if not (problem.scaled and any(control.name == "scale" for control in run.view.controls)):
        return model.fit(X, y)
    Z = pd.DataFrame(problem.Z, columns=X.columns)
    if isinstance(model, MLPRegressor) and Targets(problem).is_scaled:
        target = Scaler.fit(problem.y[:, None].astype(float))
        return StandardisingTarget(problem.scaler, model.fit(Z, Targets(problem).matrix(problem.y)[:, 0]), target)
    return Standardising(problem.scaler, model.fit(Z, y))


def edited_table(run: Run) -> pd.DataFrame:
    """Every row and column, with the points that were moved, added and removed. An added one has only what is drawn."""
    now, frame = _problem(run), run.table.frame.copy()
    before = now.unedited
    if before is None:
        return frame
    assert run.choice and run.choice.drawn
    frame = frame.drop(np.setdiff1d(before.rows, now.rows))
    frame = frame.reindex(frame.index.union(pd.Index(now.rows)))
    moved = [row for edit in run.setup.edits for row in edit.rows]
    touched = np.isin(now.rows, moved) | ~np.isin(now.rows, before.rows)
    for name, values in zip(run.choice.drawn, now.X[touched].T, strict=False):
        frame[name] = frame[name].astype(float)
        frame.loc[now.rows[touched].tolist(), name] = values
    if target := run.choice.target:
        was = pd.Series(before.y, before.rows).reindex(now.rows).to_numpy()
        other = now.y != was  # a row of “the rest” keeps its own class
        column = run.table.frame[target].astype(object).reindex(frame.index)  # whole numbers stay so
        column.loc[now.rows[other]] = _targets(run, now.y[other])
        frame[target] = column.infer_objects()
    return frame


def _problem(run: Run) -> Problem:
    if run.needs is None:
        raise ValueError("With these settings the lab takes no table.")
    return run.problem


def _targets(run: Run, y: Any) -> Any:
    """Classes as the table has them, so that 0 and 1 stay numbers. “Not a” is no value of the table's."""
    problem = run.problem.unedited or run.problem
    if not problem.classes:
        return y
    assert run.choice and run.choice.target
    column = run.table.frame[run.choice.target]
    values = [column.iloc[problem.rows[problem.y == k]].unique() for k in range(len(problem.classes))]
    names = [found[0] for found in values] if all(len(found) == 1 for found in values) else problem.classes
    return np.array(names)[y.astype(int)]
