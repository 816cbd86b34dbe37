"""All randomness comes from a model's `random_state`."""

import numpy as np

from .arrays import check_count

RandomState = int | np.random.Generator | np.random.RandomState | None


def generator(random_state: RandomState) -> np.random.Generator:
    """None is a fresh seed. A generator goes on from where it is, and so does scikit-learn's `RandomState`."""
    if isinstance(random_state, np.random.RandomState):  # `default_rng` does the same only from NumPy 2.2
        return np.random.Generator(random_state._bit_generator)
    if not isinstance(random_state, np.random.Generator | None):
        check_count("random_state", random_state, 0)
    return np.random.default_rng(random_state)
