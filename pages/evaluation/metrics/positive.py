"""Which of two classes is the positive one, until the visitor says."""

import re

import numpy as np

from byhand.engine.evaluation import Ranking
from byhand.i18n import _
from byhand.lab import Problem

_SAYS_POSITIVE = re.compile(r"(?i)\+?1|\+|true|t|yes|y|pos(itive)?|是|正[例类]?|阳性")


def positive_first(problem: Problem) -> list[str]:
    """The class whose name says so, such as 1 or yes. With names such as sick and well, the one that scores higher."""
    first, last = problem.classes[0], problem.classes[-1]
    if first == _("not {name}", name=last):  # the rest, whose name would not outlast a change of language
        return [last]
    says_first, says_last = (bool(_SAYS_POSITIVE.fullmatch(name)) for name in (first, last))
    if says_first != says_last:
        is_first = says_first
    elif not np.ptp(problem.y):
        is_first = False
    else:
        is_first = problem.cached("first scores higher", lambda: Ranking.of(problem.y == 0, problem.X[:, 0]).auc > 0.5)
    return list(problem.classes if is_first else problem.classes[::-1])
