"""A column of percentages on one scale. A text writes 25%, a workbook stores 0.25, and a bare number may be either."""

from dataclasses import replace

import numpy as np

from ..column_types import ColumnType
from ..messages import N_
from ..prepare import Floats
from .cells import Cells, Typed
from .numbers import rescaled

OTHER_SCALE = {"share": "percent", "percent": "share"}
_APART = 10  # times: halfway between the scales


def marked(cells: Cells) -> dict[str, np.ndarray]:
    """Which of the cells that are present say that they are percentages, by the scale that their numbers are on."""
    found = {}
    if "%" in cells.numerals.signs:
        found["percent"] = cells.present.str.contains("[%％]").to_numpy()
    if cells.shares is not None and cells.shares.any():
        found["share"] = cells.shares[~cells.gaps]
    return found


def seem_off_scale(bare: Floats, known: Floats, scale: str) -> bool:
    """Whether the bare numbers would be more like the known ones, which are on `scale`, if they were on the other."""
    bare, known = (np.abs(values[np.abs(values) > 0]) for values in (bare, known))
    if not (len(bare) and len(known)):
        return False
    if scale == "percent":
        return bool(np.median(bare) <= min(1, np.median(known) / _APART))
    return bool(np.median(bare) >= _APART * np.median(known))


def bare_answers(asked: ColumnType, example: float, scale: str) -> dict[str, str]:
    """What a bare number that seems to be off `scale` may be, the likelier first."""
    meanings = {"share": f"{100 * example:.15g}%", "percent": f"{example:.15g}%"}
    return {str(replace(asked, bare=bare)): meanings[bare] for bare in (OTHER_SCALE[scale], scale)}


def on_one_scale(typed: Typed, cells: Cells, values: Floats, asked: ColumnType) -> Floats:
    """The one that was asked for, or else that of the cells."""
    by_scale = marked(cells)
    scale = asked.scale or next(iter(by_scale), None)
    if scale is None:
        return values
    values, is_marked, bare = values.copy(), np.zeros(len(values), bool), asked.bare
    for own, where in by_scale.items():
        values[where] = rescaled(values[where], own, scale)
        is_marked |= where
    is_bare = ~is_marked & (np.abs(values) > 0)
    if is_marked.any():
        template = N_("“{column}”: cells with no % among percentages: {n}, such as {examples} (row {rows}).")
        typed.tell(template, cells.present[is_bare])
    if bare is None and seem_off_scale(values[is_bare], values[is_marked], scale):
        bare = OTHER_SCALE[scale]
        template = N_("“{column}”: what is {example}, among percentages? The first answer is in use.")
        typed.ask(template, bare_answers(asked, values[is_bare][0], scale), example=cells.present[is_bare].iloc[0])
    typed.type = str(replace(ColumnType.parse(typed.type), scale=scale, bare=bare))
    values[is_bare] = rescaled(values[is_bare], bare or scale, scale)
    return values
