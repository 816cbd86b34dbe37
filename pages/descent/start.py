"""Starting weights that a sheet gives one by one, as θ₀ and θ₁."""

from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab import Givens
from byhand.lab.controls import parse_number

from ..regression.shared import own_intercept


def read(givens: Givens) -> dict[str, str]:
    """For `Method.read`. Subscript 0 is the intercept's, unless that has a name or a column of its own."""
    values, subscripts = own_intercept(givens), givens.subscripts.get("weights")
    if not subscripts or givens.table is None:
        return values
    features = [column for column in givens.table.columns.values() if column.name != givens.names][:-1]
    are_zeros = not any(parse_number(row[0]) for row in givens.named["weights"])
    d = len(features)
    fitting = (range(1, d + 1), range(d) if values or "bias" in givens.named else range(d + 1))
    if subscripts in fitting or are_zeros or not all(column.numeric for column in features):
        return values
    template = N_(
        "Line {line}: the starting weights need one subscript for each column, from 1 to {d}. "
        "Give the intercept once, with the subscript 0 or as b."
    )
    raise InputError(template, line=givens.lines["weights"], d=d)
