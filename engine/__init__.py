"""The algorithms that By Hand teaches. Names, parameters and fitted attributes follow scikit-learn."""

from importlib import import_module
from typing import Any

from .base import surface
from .errors import InputError

# A family is imported on first use, so that opening one lab does not load all of SciPy.
_FAMILIES = {
    "linear": ("LinearRegression", "Ridge", "Lasso"),
    "svm": ("SVC", "LogisticRegression"),
    "trees": ("DecisionTreeClassifier", "DecisionTreeRegressor", "ID3Classifier", "C45Classifier"),
    "ensembles": (
        "RandomForestClassifier",
        "RandomForestRegressor",
        "AdaBoostClassifier",
        "GradientBoostingClassifier",
        "GradientBoostingRegressor",
        "XGBClassifier",
        "XGBRegressor",
        "StackingClassifier",
    ),
    "bayes": ("GaussianNB", "MultinomialNB", "BernoulliNB", "CategoricalNB", "MixedNB"),
    "neighbors": ("KNeighborsClassifier", "KNeighborsRegressor"),
    "clustering": ("KMeans", "GaussianMixture", "AgglomerativeClustering", "DBSCAN", "CategoricalHMM"),
    "components": ("PCA",),
    "discriminant": ("LinearDiscriminantAnalysis", "QuadraticDiscriminantAnalysis"),
    "perceptron": ("Perceptron",),
    "networks": ("MLPClassifier", "MLPRegressor"),
}
_FAMILY_OF = {name: family for family, names in _FAMILIES.items() for name in names}

__all__ = ["InputError", "surface"]
__all__ += list(_FAMILY_OF)


def __getattr__(name: str) -> Any:
    if name not in _FAMILY_OF:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f".{_FAMILY_OF[name]}", __name__), name)


def __dir__() -> list[str]:
    return __all__
