"""A link's keys as a caller gives them, in Python values or as text. Where a link falls back, this refuses."""

from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any

import numpy as np
import pandas as pd

from byhand.i18n import say
from byhand.lab import Choice, Control, Lab, Matrix, Text, address
from byhand.lab.typed import csv_line

_MOST_LISTED = 12


def not_among(kind: str, name: object, valid: Iterable[str], where: str = "", meant: Iterable[str] = ()) -> ValueError:
    """`meant` are those that the caller knows it to stand for, however it is spelled."""
    valid, text = list(valid), str(name)
    within = [one for one in valid if len(text) > 1 and text.lower() in one.lower()]
    nearest = [*dict.fromkeys(meant)] or get_close_matches(text, valid) or within[:3]
    hint = f" Did you mean {' or '.join(map(repr, nearest))}?" if nearest else ""
    listed = f" There are: {', '.join(valid)}." if valid and (len(valid) <= _MOST_LISTED or not nearest) else ""
    return ValueError(f"There is no {kind} {name!r}{where}.{hint}{listed}")


def keys_given(lab: Lab, settings: Mapping[str, Any]) -> address.Keys:
    """A value of None is the same as leaving the key out."""
    controls = address.controls_of(lab)
    known = [*controls, *address.NAMING]
    query: dict[str, list[str]] = {}
    for name, value in settings.items():
        if name not in known:
            named = (item for view in lab.views for method in view.methods for item in method.named.items())
            meant = [key for key, in_books in named if name in in_books and key in controls]
            raise not_among("setting", name, known, f" in the lab {lab.id!r}", meant)
        if value is None:
            continue
        if name in controls:
            query[name] = [_link_text(controls[name], value)]
        else:
            is_list = name in address.NAME_LISTS and not isinstance(value, str)
            query[name] = [*map(str, value)] if is_list else [str(value)]
    keys = address.keys_of(lab, query)
    for name, error in keys.faults.items():
        if isinstance(control := controls[name], Choice):
            raise not_among("option", query[name][0], control.options, f" for {name}")
        raise ValueError(f"{name}={settings[name]!r}: {say(error)}")
    return keys


def _link_text(control: Control, value: Any) -> str:
    listed = value.to_numpy() if isinstance(value, pd.DataFrame | pd.Series) else value
    listed = listed.tolist() if isinstance(listed, np.ndarray | np.generic) else listed
    if not isinstance(listed, list | tuple):
        return str(listed)
    if isinstance(control, Text):  # a new case, or a sequence
        return csv_line(listed)
    try:
        is_one_row = isinstance(control, Matrix) and not any(np.ndim(row) for row in listed)
        return control.format([listed] if is_one_row else listed)
    except (TypeError, ValueError, IndexError):
        example = f", such as {control.format(control.default)!r}" if control.default else ""
        raise ValueError(f"{control.name}={value!r} is not the kind of value that it takes{example}.") from None
