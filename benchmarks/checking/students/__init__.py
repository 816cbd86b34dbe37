"""For each method of /solve, a random exercise and a student who works it from the textbook's formulas.

Nothing here imports By Hand. A student knows a cell only by its label.
"""

from . import (
    backprop,
    bayes,
    boosting,
    clustering,
    density,
    descent,
    discriminant,
    hidden,
    information,
    least_squares,
    metrics,
    neighbours,
    optimisers,
    pca,
    svm,
    trees,
    validation,
)

_KINDS = (
    least_squares,
    descent,
    information,
    svm,
    trees,
    boosting,
    clustering,
    hidden,
    bayes,
    neighbours,
    backprop,
    density,
    discriminant,
    metrics,
    optimisers,
    pca,
    validation,
)
EXERCISES = {method: draw for kind in _KINDS for method, draw in kind.EXERCISES.items()}
