"""What an algorithm yields at each step: a record that cannot change, and that prints in the book's symbols."""

from dataclasses import dataclass, fields
from operator import attrgetter
from typing import Any, ClassVar, dataclass_transform

import numpy as np

from ..stopping import checkpoint

_DIGITS = 4
_MOST_PRINTED = 12  # numbers of one array


@dataclass_transform(eq_default=False, frozen_default=True)
class _Fields:
    __dataclass_fields__: ClassVar[dict[str, Any]]

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        dataclass(frozen=True, eq=False, repr=False)(cls)


class Record(_Fields):
    """A frozen dataclass whose arrays are read-only, in its tuples too.

    `symbols` maps each printed symbol to its attribute, such as {"α": "alpha", "i": "pair.i"}. Without it the fields
    are printed. The maker must not write to an array afterwards: a record holds a view of it, not a copy.
    """

    symbols: ClassVar[dict[str, str]] = {}

    def __post_init__(self) -> None:
        checkpoint()
        values = vars(self)
        for name, value in values.items():
            if type(value) not in _PLAIN:
                values[name] = read_only(value)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self.__post_init__()  # a copied array is writable again

    def __repr__(self) -> str:
        symbols = self.symbols or {field.name: field.name for field in fields(self)}
        values = {symbol: _attribute(self, path) for symbol, path in symbols.items()}
        shown = (f"{symbol}={_printed(value)}" for symbol, value in values.items() if not _is_blank(value))
        return f"{type(self).__name__}({', '.join(shown)})"


_HOLDERS = (np.ndarray, tuple)
_PLAIN = frozenset([int, float, np.float64, str, bool, type(None)])  # most fields, and quicker to tell than a holder


def read_only(value: Any) -> Any:
    """A view that refuses writes. The array itself, which may be the caller's own X, stays as it was."""
    if isinstance(value, np.ndarray):
        view = value.view()
        view.setflags(write=False)
        return view
    if isinstance(value, tuple) and any(issubclass(kind, _HOLDERS) for kind in set(map(type, value))):
        return getattr(value, "_make", tuple)(map(read_only, value))
    return value


def _attribute(record: Record, path: str) -> Any:
    """None where this step has no such part, as the first step of SMO has no pair."""
    part, _, rest = path.partition(".")
    value = getattr(record, part)
    return attrgetter(rest)(value) if rest and value is not None else value


def _is_blank(value: Any) -> bool:
    return value is None or (isinstance(value, str) and not value)


def _printed(value: Any) -> str:
    if isinstance(value, float):
        return f"{value + 0:.{_DIGITS}g}"
    if isinstance(value, np.generic):
        return _printed(value.item())
    if isinstance(value, np.ndarray):
        text = np.array2string(value, separator=", ", threshold=_MOST_PRINTED, formatter={"all": _printed})
        return " ".join(text.split())
    if isinstance(value, tuple):
        names = [f"{name}=" for name in getattr(value, "_fields", ())] or [""] * len(value)
        return f"({', '.join(name + _printed(part) for name, part in zip(names, value, strict=True))})"
    return repr(value)
