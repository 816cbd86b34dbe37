"""A table's leading principal components, on which a picture of many columns is drawn."""

import numpy as np

from byhand.data.prepare import Scaler
from byhand.engine.arrays import Floats
from byhand.engine.components import PCA


def principal_components(X: Floats, count: int) -> tuple[Scaler, Floats, Floats]:
    """The scaler of X's columns, the leading directions (d, count) of the scaled data, and their variance shares."""
    scaler = Scaler.fit(X)
    if len(X) < 2:  # a canvas that is still blank keeps its axes
        return scaler, np.eye(X.shape[1])[:, :count], np.zeros(count)
    model = PCA(min(count, *X.shape), svd_solver="full").fit(scaler.apply(X))
    return scaler, model.components_.T, model.explained_variance_ratio_
