"""The lab that works a model, ours or scikit-learn's or XGBoost's. A model is known by the name of its class."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd

from byhand.lab import Choice, Control, Lab, Number, View
from byhand.lab.run import USER_ERRORS
from byhand.pages import find

Parameters = dict[str, Any]


@dataclass(frozen=True)
class Match:
    """A parameter sets the control of its name. `settings` gives the others, from the parameters."""

    lab: str
    task: str
    views: tuple[str, ...]  # the first that loses least of the table is opened
    settings: Callable[[Parameters], Parameters] = field(default=lambda given: {})


def _tree(given: Parameters) -> Parameters:
    return {"max_depth": given["max_depth"] or np.inf}


def _forest(given: Parameters) -> Parameters:
    shares = {"sqrt": "sqrt", "log2": "sqrt", "1": "one", "0.5": "half"}
    depths = [int(option) for option in _options("ensembles/forest", "max_depth") if option.isdecimal()]
    depth = given["max_depth"]
    nearest = min(depths, key=lambda one: abs(one - depth)) if depth and depth <= 2 * max(depths) else "none"
    return {"max_features": shares.get(str(given["max_features"]), "all"), "max_depth": str(nearest)}


def _kmeans(given: Parameters) -> Parameters:
    init, metric = given["init"], {"metric": "manhattan" if given.get("metric") == "manhattan" else "squared"}
    if isinstance(init, str) or callable(init):
        return metric | {"init": "random" if init == "random" else "plus-plus"}
    return metric | {"init": "placed", "centers": np.asarray(init)}


def _bayes(given: Parameters) -> Parameters:
    return {"few_values": False, "smooth_prior": given.get("smooth_prior", False), "variance": _variance(given)}


def _network(given: Parameters) -> Parameters:
    sizes = np.atleast_1d(given["hidden_layer_sizes"])
    is_plain = given["solver"] == "sgd" and not given["momentum"]
    return {"units": int(max(sizes, default=1)), "layers": len(sizes)} | ({"solver": "plain"} if is_plain else {})


def _normals(kind: str, *views: str) -> Match:
    def settings(given: Parameters) -> Parameters:
        are_equal = given["priors"] is not None and not np.ptp(given["priors"])
        return {"model": kind, "priors": "equal" if are_equal else "shares", "variance": _variance(given)}

    return Match("projection/lda", "classification", views, settings)


def _variance(given: Parameters) -> str:
    return "n-1" if given.get("ddof") else "n"


def _perceptron(given: Parameters) -> Parameters:
    return {"eta": given["eta0"], "pick": "first" if given.get("order") == () else "turn", "order": None}


def _components(given: Parameters) -> Parameters:
    return {"spread": _variance({"ddof": 1} | given)}


def _family(name: str) -> Match:
    return Match("trees/families", "classification", ("one",), lambda given: _tree(given) | {"family": name})


def _either(name: str, match: Match) -> dict[str, Match]:
    return {f"{name}Classifier": match, f"{name}Regressor": replace(match, task="regression")}


MATCHES: Mapping[str, Match] = {
    "LinearRegression": Match("regression/fit", "regression", ("normal",)),
    "Ridge": Match("regression/fit", "regression", ("normal",)),
    "Lasso": Match("regression/collinearity", "regression", ("paths",), lambda given: {"penalty": "lasso"}),
    "LogisticRegression": Match("svm/logistic", "classification", ("score", "softmax", "odds")),
    "SVC": Match("svm/kernels", "classification", ("boundary",)),
    "DecisionTreeClassifier": Match("trees/grow", "classification", ("regions", "columns"), _tree),
    "DecisionTreeRegressor": Match("trees/regression", "regression", ("staircase", "columns"), _tree),
    "ID3Classifier": _family("id3"),
    "C45Classifier": _family("c45"),
    **_either("RandomForest", Match("ensembles/forest", "classification", ("vote", "importance"), _forest)),
    "AdaBoostClassifier": Match("ensembles/adaboost", "classification", ("weights", "table")),
    **_either("GradientBoosting", Match("ensembles/gbdt", "classification", ("fits", "table"), _tree)),
    **_either("XGB", Match("ensembles/xgboost", "classification", ("rounds", "rows"))),
    "StackingClassifier": Match("ensembles/stacking", "classification", ("folds",)),
    "GaussianNB": Match("bayes-knn/bayes", "classification", ("gaussian", "table"), _bayes),
    "MixedNB": Match("bayes-knn/bayes", "classification", ("table",), _bayes),
    "CategoricalNB": Match(
        "bayes-knn/bayes", "classification", ("table",), lambda given: _bayes(given) | {"whole_numbers": True}
    ),
    **_either("KNeighbors", Match("bayes-knn/knn", "classification", ("probe", "case"))),
    "KMeans": Match("clustering/kmeans", "none", ("steps", "table"), _kmeans),
    "GaussianMixture": Match("clustering/mixture", "none", ("steps",)),
    "AgglomerativeClustering": Match("clustering/hierarchical", "none", ("points", "table")),
    "DBSCAN": Match("clustering/dbscan", "none", ("spread", "table")),
    "PCA": Match("projection/pca", "none", ("variance",), _components),
    "LinearDiscriminantAnalysis": _normals("lda", "classify", "project"),
    "QuadraticDiscriminantAnalysis": _normals("qda", "classify"),
    "Perceptron": Match("networks/perceptron", "classification", ("primal", "exercise"), _perceptron),
    **_either("MLP", Match("networks/backprop", "classification", ("train", "columns"), _network)),
}
_WIDE_SVM = Match("svm/dual", "classification", ("exercise",))  # the picture of a boundary has two columns


def match_for(name: str, X: pd.DataFrame) -> Match:
    return _WIDE_SVM if name == "SVC" and X.shape[1] != 2 else MATCHES[name]


def view_for(lab: Lab, names: Sequence[str], task: str, X: pd.DataFrame, classes: int) -> View:
    """The first that loses least of the table."""
    are_numbers = all(map(pd.api.types.is_numeric_dtype, X.dtypes))
    views = (lab.view({"mode": name}) for name in names)
    return min(views, key=lambda view: _losses(view, task, X.shape[1], are_numbers, classes))


def _losses(view: View, task: str, columns: int, are_numbers: bool, classes: int) -> int:
    """Of columns, and of classes."""
    assert view.needs
    span = view.needs.span(task)
    takes_every_column = span is None or (are_numbers and span[0] <= columns <= span[1])
    return (not takes_every_column) + (view.needs.two_classes and classes > 2)


def settings_for(match: Match, view: View, given: Parameters) -> Parameters:
    """As near as the view's controls go. What a control cannot take at all is left to its default."""
    controls = {control.name: control for control in view.controls}
    wanted = given | match.settings(given)
    named = ((controls[name], value) for name, value in wanted.items() if name in controls and value is not None)
    return {control.name: nearest(control, value) for control, value in named if _takes(control, value)}


def nearest(control: Control, value: Any) -> Any:
    if not isinstance(control, Number) or value in getattr(control, "also", ()):
        return value
    return min(max(value, control.low), control.high)


def _takes(control: Control, value: Any) -> bool:
    try:
        if isinstance(control, Number | Choice):
            control.parse(str(nearest(control, value)))
    except (TypeError, *USER_ERRORS):
        return False
    return True


def _options(lab: str, name: str) -> Mapping[str, str]:
    control = find(lab)[1].control(name)
    assert isinstance(control, Choice)
    return control.options
