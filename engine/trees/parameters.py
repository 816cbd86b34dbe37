"""scikit-learn's tree parameters, checked and put in the grower's terms."""

import math
from numbers import Integral
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..arrays import as_target, check_count, check_option, check_range
from ..errors import N_, InputError
from .limits import Limits


def limits_of(model: Any, rows: int, weight: float) -> Limits:
    """The checked limits of a model that has scikit-learn's tree parameters."""
    depth, leaves = model.max_depth, getattr(model, "max_leaf_nodes", None)
    if depth is not None:
        check_count("max_depth", depth, 1)
    if leaves is not None:
        check_count("max_leaf_nodes", leaves, 2)
        depth = min(depth or leaves, leaves)  # deeper splits can never be among the best
    check_range("min_impurity_decrease", model.min_impurity_decrease, 0)
    split = _count_or_share("min_samples_split", model.min_samples_split, 2, rows)
    leaf = _count_or_share("min_samples_leaf", model.min_samples_leaf, 1, rows)
    one_level = getattr(model, "one_level", False)
    return Limits(depth, split, leaf, min_gain=model.min_impurity_decrease * weight, one_level=one_level)


def feature_count(max_features: Any, d: int) -> int:
    if max_features is None or isinstance(max_features, str):
        check_option("max_features", max_features, [None, "sqrt", "log2"])
        return max(1, int({None: d, "sqrt": math.sqrt(d), "log2": math.log2(d)}[max_features]))
    if isinstance(max_features, Integral):
        check_count("max_features", max_features, 1)
        return min(int(max_features), d)
    check_range("max_features", max_features, 0, 1, above=True)
    return max(1, int(max_features * d))


def as_weights(sample_weight: Any, rows: int) -> NDArray[Any]:
    if sample_weight is None:
        return np.ones(rows, dtype=np.int64)
    try:
        weights = as_target(sample_weight, rows)
    except InputError:
        weights = np.zeros(1)
    if weights.min() < 0 or not weights.any():
        raise InputError(N_("sample_weight needs a number for each row: none negative, and not all 0."))
    return weights


def _count_or_share(name: str, value: Any, least: int, rows: int) -> int:
    if isinstance(value, float) and 0 < value <= 1:
        return max(least, math.ceil(value * rows))
    check_count(name, value, least)
    return int(value)
