"""What the ensemble labs ask of the data, and how many rounds of boosting that leaves room for."""

from collections.abc import Callable

from byhand.lab import Needs, Problem, Settings
from byhand.lab.needs import Task


def drawn_needs(task: Task) -> Needs:
    """One or two columns under a picture."""
    return Needs(task=task, features=(1, 2), holdout=True, max_rows=2000, max_cells=50_000)


def rounds_within(cells: int) -> Callable[[Problem, Settings], int]:
    """Each level of each tree goes through the table once."""

    def room(problem: Problem, settings: Settings) -> int:
        trees = len(problem.classes) if len(problem.classes) > 2 else 1
        return int(cells // max(problem.X.size * trees * settings.max_depth, 1))

    return room
