"""For each method of /solve, a random exercise and a student who works it from the textbook's formulas.

Nothing here imports By Hand. A student knows a cell only by its label.
"""

from . import bayes, boosting, clustering, descent, hidden, information, least_squares, neighbours, svm, trees

_KINDS = (least_squares, descent, information, svm, trees, boosting, clustering, hidden, bayes, neighbours)
EXERCISES = {method: draw for kind in _KINDS for method, draw in kind.EXERCISES.items()}
