"""A table's leading principal components, on which a picture of many columns is drawn."""

import numpy as np

from byhand.data.prepare import Scaler
from byhand.engine.arrays import Floats


def principal_components(X: Floats, count: int) -> tuple[Scaler, Floats, Floats]:
    """The scaler of X's columns, the leading directions (d, count) of the scaled data, and their variance shares.

    Links store points on these axes, so their signs must stay. On two columns the entries tie and rounding decides,
    where the engine's PCA would mirror some of the pictures.
    """
    scaler = Scaler.fit(X)
    if len(X) < 2:  # a canvas that is still blank keeps its axes
        return scaler, np.eye(X.shape[1])[:, :count], np.zeros(count)
    _left, singular, directions = np.linalg.svd(scaler.apply(X), full_matrices=False)
    leading = directions[:count].T
    leading = leading * np.sign(leading[np.abs(leading).argmax(axis=0), np.arange(leading.shape[1])])
    return scaler, leading, singular[:count] ** 2 / max(np.sum(singular**2), np.finfo(float).tiny)
