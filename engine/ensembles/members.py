"""An ensemble's trees as models of their own, for `estimators_`."""

from dataclasses import fields
from typing import Any, TypeVar

from ..trees.cart import DecisionTree, DecisionTreeClassifier
from .tree_sum import TreeEnsemble

Member = TypeVar("Member", bound=DecisionTree)


def tree_parameters(model: Any) -> dict[str, Any]:
    """Those of a model's parameters that a single tree has too. The seed is the whole model's."""
    names = {field.name for field in fields(DecisionTree)} - {"random_state"}
    return {name: value for name, value in model.get_params(deep=False).items() if name in names}


def members(ensemble: TreeEnsemble, kind: type[Member], parameters: dict[str, Any]) -> list[Member]:
    """A fitted model for each root of the ensemble's sum, in order."""
    trees, models = ensemble.sum_.trees, []
    for root in trees.roots:
        model = kind(**parameters)
        model.tree_ = trees.pruned(tops=root[None])
        model.coding_, model.n_features_in_, model._names = ensemble.coding_, ensemble.n_features_in_, ensemble._names
        if isinstance(model, DecisionTreeClassifier):
            model.classes_ = vars(ensemble)["classes_"]
        models.append(model)
    return models
