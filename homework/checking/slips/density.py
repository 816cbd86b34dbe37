"""Slips in DBSCAN and in a kd-tree."""

from byhand.i18n import N_
from byhand.lab.arithmetic import Expr

from .slip import Place, Slip


def _others_only(numbers: Expr, place: Place) -> Expr:
    others: Expr = numbers.args[1]
    return others


def _to_the_point(numbers: Expr, place: Place) -> Expr | None:
    """A node is measured just before its cut is."""
    distances = (node.line for node in place.shown("d = "))
    return next((line.numbers for line in distances if [*line.marks] == [*place.line.marks]), None)


def _other_median(numbers: Expr, place: Place) -> Expr:
    return numbers.args[0] if numbers.op == "+" else numbers + 1


SLIPS = (
    Slip(
        "own-neighbour",
        N_("You left the point out of its own neighbourhood. Its distance to itself is 0, so it counts."),
        _others_only,
        formula=r"^\|N\(x\)\|",
        labs=("dbscan",),
    ),
    Slip(
        "point-for-cut",
        N_("You measured to the node's point. The distance to its cut is the difference in that one column."),
        _to_the_point,
        formula="^g = ",
        labs=("knn",),
    ),
    Slip(
        "other-median",
        N_("You took the other of the two middle points. The conventions say which one becomes the node."),
        _other_median,
        formula=r"^m = \\frac\{n\}",
        labs=("knn",),
    ),
)
