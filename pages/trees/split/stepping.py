"""A step for each split of the chosen column, opening on the one that the settings pick."""

from collections.abc import Callable

import numpy as np

from byhand.i18n import N_, _
from byhand.lab import Frame, Scene, Settings, Sweep
from byhand.lab.layouts import BESIDE
from byhand.lab.scene import MOST_FRAMES

from .search import Search


def scene_of(
    search: Search, settings: Settings, frame: Callable[[Search, int], Frame], otherwise: int, layout: str = BESIDE
) -> Scene:
    """`otherwise` is the split that makes the view's point. It is on show until the visitor picks one."""
    own = search.own
    chosen, misfits = (_by_subset if search.is_text else _by_threshold)(search, settings, otherwise)
    spread = np.linspace(0, len(own) - 1, min(len(own), MOST_FRAMES - 2)).round().astype(int).tolist()
    values = {i + 1: search.value_of(own, i) for i in sorted({*spread, chosen, own.found.best})}
    notes = []
    if gaps := int(np.isnan(search.x).sum()):
        notes.append(_("Rows with a blank here, which go together to the side that gains more: {n}.", n=gaps))
    if search.is_text and not search.lists_every_subset:
        notes.append(_("With more than 10 values, only splits in order of class share are tried."))
    return Scene(
        list(values),
        lambda step: frame(search, step - 1),
        start=chosen + 1,
        layout=layout,
        sweep=Sweep(search.control_of(own), values),
        notes=notes + misfits,
    )


def _by_subset(search: Search, settings: Settings, otherwise: int) -> tuple[int, list[str]]:
    """The split on show, and notes on what was typed and does not fit."""
    typed, count, notes = settings.subset, len(search.own), []
    chosen = int(typed) - 1 if typed is not None and 1 <= typed <= count else otherwise
    if typed not in (None, chosen + 1):
        notes.append(_("The subsets are numbered 1 to {n}, so subset {k} is shown.", n=count, k=chosen + 1))
    if typed is None and settings.threshold is not None:
        notes.append(_("“{column}” is text, so the threshold is not used.", column=settings.column))
    return chosen, notes


def _by_threshold(search: Search, settings: Settings, otherwise: int) -> tuple[int, list[str]]:
    typed = settings.threshold
    if typed is None:
        if settings.subset is None:
            return otherwise, []
        return otherwise, [_("“{column}” holds numbers, so the subset is not used.", column=settings.column)]
    values = np.unique(search.x[~np.isnan(search.x)])
    # A threshold far off the picture was set in another column.
    if abs(typed - values[[0, -1]].mean()) > np.ptp(values):
        template = N_("The threshold {typed} is far outside the values of “{column}”, so it is not used.")
        return otherwise, [_(template, typed=typed, column=settings.column)]
    return int(np.clip(values.searchsorted(typed, side="right") - 1, 0, len(search.own) - 1)), []
