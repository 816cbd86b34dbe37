"""`byhand.work(model, X, y)`: the run that works a model, and what that does not share with it."""

import inspect
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from numbers import Integral
from typing import Any

import numpy as np
import pandas as pd
from scipy.optimize import linear_sum_assignment

from byhand import engine
from byhand.engine.arrays import Floats
from byhand.engine.base import Estimator
from byhand.i18n import N_, _
from byhand.lab.run import Run
from byhand.pages import find

from ..calls import run_called
from ..keys import not_among
from .matching import MATCHES, Parameters, match_for, settings_for, view_for
from .shown import model_shown
from .taken import refitted, training_rows

# These change no prediction.
_IDLE = {"n_jobs", "verbose", "verbosity", "copy", "copy_X", "copy_x", "warm_start", "cache_size", "algorithm"}
_IDLE |= {"leaf_size", "oob_score", "eval_metric", "missing", "compute_distances", "decision_function_shape"}
# How the answer is searched for. Each library has its own defaults, so these count only where the user set them.
_SEARCHING = {"tol", "max_iter", "solver", "random_state", "n_init", "n_local_trials", "means_init", "objective"}
_SEARCHING |= {"estimator", "base_score", "cv", "svd_solver"}
_OF_KERNELS = {"linear": ("degree", "gamma", "coef0"), "rbf": ("degree", "coef0")}  # what each does without
_OF_MANY_CLASSES = ("multi:softprob", "multi:softmax")  # XGBoost sets this objective itself, as ours does
_USUAL_BATCH = 200
_SAME_NUMBER = 1e-3  # of the predictions' standard deviation


@dataclass(frozen=True)
class Given:
    """A pipeline's last step is the `model`."""

    whole: Any
    model: Any
    before: tuple[Any, ...]
    X: pd.DataFrame
    raw: Any  # X as it was given
    y: Any

    @property
    def name(self) -> str:
        return type(self.model).__name__

    @property
    def standardises(self) -> bool:
        return any(type(step).__name__ == "StandardScaler" for step in self.before)


def run_for_model(whole: Any, X: Any, y: Any, settings: Mapping[str, Any]) -> tuple[Run, int | None, list[str]]:
    """With the step, and the sentences that say how the lab differs from the model."""
    if inspect.isclass(whole):
        raise ValueError(f"Give a model and not its class: {whole.__name__}().")
    *before, model = [step for _name, step in whole.steps] if type(whole).__name__ == "Pipeline" else [whole]
    if (name := type(model).__name__) not in MATCHES:
        raise not_among("lab for the model", name, MATCHES)
    given = Given(whole, model, tuple(before), _columns(X), X, y)
    match = match_for(name, given.X)
    frame, target = _with_target(given.X, y if match.task != "none" else None)
    if match.task != "none" and not target:
        raise ValueError(f"A {name} needs its target: byhand.work(model, X, y).")
    lab = find(match.lab)[1]
    classes = frame[target].nunique() if match.task == "classification" else 0
    view = lab.view(settings) if settings.get("mode") else view_for(lab, match.views, match.task, given.X, classes)
    parameters = _in_our_terms(given)
    chosen = settings_for(match, view, parameters | {"scale": given.standardises})
    chosen |= {"mode": view.id or None, "target": target, "holdout": 0}
    if view.needs:
        chosen["task"] = match.task if view.needs.task == "either" else None
        chosen |= _every_column(given.X, view.needs.span(match.task), view.needs.text != "none")
    chosen = {key: value for key, value in chosen.items() if value is not None}
    run, step = run_called(lab, frame, chosen | dict(settings))
    return run, step, [*_differences(given, parameters, run, classes)]


def _columns(X: Any) -> pd.DataFrame:
    if isinstance(X, pd.DataFrame):
        return X.rename(columns=str)
    cells = np.asarray(X.toarray() if hasattr(X, "toarray") else X)
    if cells.ndim != 2:
        raise ValueError("X must be a table, with a row for each case: byhand.work(model, X, y).")
    return pd.DataFrame(cells, columns=[f"x{j + 1}" for j in range(cells.shape[1])])


def _with_target(X: pd.DataFrame, y: Any) -> tuple[pd.DataFrame, str]:
    """Rows go by their places, as in scikit-learn, whatever the two indexes say."""
    if y is None:
        return X, ""
    name, values = str(getattr(y, "name", None) or "y"), np.asarray(y)
    if values.shape not in ((len(X),), (len(X), 1)):
        raise ValueError(f"X has {len(X)} rows, so y must be {len(X)} values. Its shape is {values.shape}.")
    while name in X:
        name += "_"
    return X.assign(**{name: values.ravel()}), name


def _every_column(X: pd.DataFrame, span: tuple[int, int] | None, takes_text: bool) -> Parameters:
    """Left to itself, a lab passes over a column that looks like an id, and may draw one column of two."""
    names = [name for name in X if takes_text or pd.api.types.is_numeric_dtype(X[name])]
    return {"columns": names} | ({"drawn": [*names, ""]} if span and len(names) <= span[1] else {})


def _in_our_terms(given: Given) -> Parameters:
    """The model's parameters, with what a library leaves to be worked out spelled as our labs spell it."""
    parameters = dict(given.model.get_params(deep=False))
    if given.name.startswith("XGB"):  # None stands for its default
        parameters = {name: value for name, value in parameters.items() if value is not None}
        if parameters.get("objective") in _OF_MANY_CLASSES:
            del parameters["objective"]
        parameters = getattr(engine, given.name)().get_params() | parameters
    if isinstance(gamma := parameters.get("gamma"), str):
        cells = given.X.select_dtypes("number").to_numpy(float)
        spread = 1.0 if gamma == "auto" or given.standardises else np.nanvar(cells)
        parameters["gamma"] = float(1 / (cells.shape[1] * spread)) if spread else 1.0
    if parameters.get("metric") == "minkowski":
        power = parameters.pop("p")
        parameters["metric"] = {1: "manhattan", 2: "euclidean", np.inf: "chebyshev"}.get(power, f"minkowski {power}")
    if parameters.get("batch_size") == "auto":
        parameters["batch_size"] = _USUAL_BATCH
    if given.name == "PCA" and not isinstance(parameters["n_components"], Integral):  # all of them, or a share
        parameters["n_components"] = getattr(
            given.model, "n_components_", parameters["n_components"] or min(given.X.shape)
        )
    if parameters.get("criterion") == "log_loss":
        parameters["criterion"] = "entropy"
    return parameters


def _differences(given: Given, parameters: Parameters, run: Run, classes: int) -> Iterator[str]:
    problem = run.problem
    if not isinstance(given.model, Estimator):
        yield _("This is By Hand's own refit of your {model}.", model=given.name)
    try:
        shown = model_shown(run)
    except ValueError:
        yield _("This view shows no single model to compare yours with.")
        return
    scales = problem.scaled and any(control.name == "scale" for control in run.view.controls)
    steps = [type(step).__name__ for step in given.before if not (scales and type(step).__name__ == "StandardScaler")]
    if unmet := [*_unmet(given.model, parameters, shown), *steps]:
        yield _("It cannot honour: {parameters}.", parameters=unmet)
    if left_out := [name for name in given.X if name not in problem.sources]:
        yield _("Columns that it leaves out: {names}.", names=left_out[:8] + ["…"] * (len(left_out) > 8))
    if len(problem.classes) < classes:
        yield _("It takes two classes: {names}.", names=list(problem.classes))
    if len(problem.y) < len(given.X):
        yield _("It trains on {k} of the {n} rows.", k=len(problem.y), n=len(given.X))
    if _is_fitted(given.model):
        yield _compared(given, run, refitted(run, shown))


def _unmet(model: Any, parameters: Parameters, shown: Estimator) -> Iterator[str]:
    ours, idle = shown.get_params(deep=False), _IDLE | set(_OF_KERNELS.get(parameters.get("kernel", ""), ()))
    usual = {}
    with suppress(TypeError):  # a stack has no default for its models
        usual = type(model)().get_params(deep=False)
    if parameters.get("max_depth", 0) is None and _depth_of(shown) < (ours.get("max_depth") or 0):
        idle |= {"max_depth"}  # the lab's limit was not reached
    for name, value in parameters.items():
        was_set = not _same(value, usual.get(name)) and not (name in _SEARCHING and value is None)
        if name in idle or (name in ours and _same(value, ours[name])):
            continue
        if name in ours and (was_set or name not in _SEARCHING):
            yield _("{name}={theirs} (it has {ours})", name=name, theirs=_brief(value), ours=_brief(ours[name]))
        elif was_set and name not in ours:
            yield f"{name}={_brief(value)}"


def _depth_of(model: Any) -> float:
    return float(model.get_depth()) if hasattr(type(model), "get_depth") else np.inf


def _same(one: Any, other: Any) -> bool:
    with suppress(TypeError, ValueError):
        return np.shape(one) == np.shape(other) and bool(np.allclose(one, other, rtol=1e-9, atol=0, equal_nan=True))
    return repr(one) == repr(other)


def _brief(value: Any) -> str:
    text = f"{value:.6g}" if isinstance(value, float) else " ".join(repr(value).split())
    return text if len(text) <= 40 else text[:39] + "…"


def _is_fitted(model: Any) -> bool:
    if hasattr(type(model), "__sklearn_is_fitted__"):
        return bool(model.__sklearn_is_fitted__())
    return any(name.endswith("_") and not name.startswith("_") for name in vars(model))


def _compared(given: Given, run: Run, ours: Any) -> str:
    """On the rows that the lab trains on."""
    X, y = training_rows(run)
    method = next((name for name in ("predict", "transform") if hasattr(type(given.model), name)), None)
    try:
        theirs = np.asarray(getattr(given.whole, method)(given.raw) if method else given.model.labels_)
        theirs = theirs.reshape(len(given.X), -1)[X.index]
    except Exception as error:  # it is another library's, and may have been fitted on other columns
        return _("Your model could not predict these rows: {reason}", reason=str(error).partition("\n")[0])
    mine = getattr(ours, method)(X) if method else ours.labels_
    if method == "transform":
        sentence = N_("Signs apart, its scores differ from your model's on {k} of {n} rows.")
        return _(sentence, k=_other_scores(theirs, mine), n=len(X))
    theirs = theirs[:, 0]
    if run.problem.task == "none":  # the numbers of clusters mean nothing, so they are paired as well as they can be
        shared = pd.crosstab(theirs, mine).to_numpy()
        differing = len(X) - shared[linear_sum_assignment(shared, maximize=True)].sum()
    elif run.problem.task == "regression":
        differing = np.sum(np.abs(theirs - mine) > _SAME_NUMBER * (theirs.std() or 1))
    else:
        assert y is not None
        spelled = dict(zip(np.ravel(given.y)[X.index], y, strict=True))  # True may have been read as "True"
        differing = sum(spelled.get(their) != my for their, my in zip(theirs, mine, strict=True))
    return _("Its predictions differ from your model's on {k} of {n} rows.", k=int(differing), n=len(X))


def _other_scores(theirs: Floats, mine: Floats) -> int:
    """On the components that both have."""
    theirs, mine = theirs[:, : mine.shape[1]], mine[:, : theirs.shape[1]]
    turned = mine * np.sign((theirs * mine).sum(axis=0))
    return int((np.abs(theirs - turned) > _SAME_NUMBER * theirs[:, 0].std()).any(axis=1).sum())
