"""A scikit-learn script that repeats a comparison. Names and values reach it through `literal` alone."""

import io
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Any

import numpy as np
import pandas as pd

from byhand.data.prepare import as_levels, as_numbers, is_numeric
from byhand.data.text import TEXT
from byhand.i18n import speaking
from byhand.lab.script import literal

from .comparison import Comparison
from .differences import differences
from .study import Study
from .validation import SCORED_TRAINING_ROWS

TIDY_FILE = "byhand-table.npz"

_PARTS = {
    "classification": ("start", "helpers", "classes", "folds"),
    "regression": ("start", "numbers", "folds"),
    "none": ("start", "clusters"),
}


@dataclass(frozen=True)
class Script:
    source: str
    file: str  # what it reads: the user's own file, or TIDY_FILE


def script(comparison: Comparison, name: str = "", raw: bytes | None = None) -> Script:
    """It reads the user's file where pandas alone gets the same values from it, and otherwise the tidied table."""
    study = comparison.study
    used = _used(study)
    text = [column for column in used.columns if not is_numeric(used[column])]
    options = _pandas_options(study, raw, text) if raw is not None else None
    file = Path(name).name if options else TIDY_FILE
    if options:
        reading = f"pd.read_csv({literal(file)}, {', '.join(f'{key}={value!r}' for key, value in options.items())})"
    else:
        reading = (
            f"pd.DataFrame(dict(zip({literal(list(used))}, np.load({literal(file)}).values()))).replace('', np.nan)"
        )
    folds = np.full(len(study.table.frame), "-")
    folds[study.rows] = study.fold.astype(str)
    entrants = [
        entrant
        for entrant in comparison.entrants.values()
        if entrant.peer != "" and entrant.id not in comparison.refusals
    ]
    parts = (Path(__file__).parent / "script_parts" / f"{part}.txt" for part in _PARTS[study.task])
    with speaking("en"):
        reasons = differences(comparison)
    source = Template("\n\n".join(part.read_text(encoding="utf-8") for part in parts)).substitute(
        reading=reading,
        numbers=literal([column for column in study.frame if column not in text]),
        texts=literal([column for column in study.frame if column in text]),
        target=literal(study.target),
        folds=literal("".join(folds)),
        seed=study.seed,
        scored_rows=SCORED_TRAINING_ROWS,
        page=_items(f"{one.id!r}: ({one.title!r}, {_first_score(comparison, one.id)})" for one in entrants),
        differences=_items(map(literal, reasons)),
        models=_items(
            f"{one.id!r}: ({one.encoding!r}, {one.most_rows}, {one.expression(comparison.values_of(one))})"
            for one in entrants
        ),
    )
    return Script(source, file)


def _items(items: Iterable[str]) -> str:
    return "\n".join(f"    {item}," for item in items)


def _first_score(comparison: Comparison, key: str) -> float | None:
    score = np.nan
    if key in comparison.results:
        score = next(iter(comparison.results[key].scores.values()))
    if key in comparison.clusterings:
        score = comparison.clusterings[key].silhouette
    return round(float(score), 6) if np.isfinite(score) else None


def tidy_file(study: Study) -> bytes:
    """Not CSV: a sheet that is safe to open in Excel would have to change cells that look like formulas."""
    columns = (
        as_numbers(v) if is_numeric(v) else v.astype(TEXT).fillna("").to_numpy(dtype=str)
        for _, v in _used(study).items()
    )
    packed = io.BytesIO()
    np.savez_compressed(packed, *columns)
    return packed.getvalue()


def _used(study: Study) -> pd.DataFrame:
    return study.table.spelled[[*study.frame, *filter(None, [study.target])]]


def _pandas_options(study: Study, raw: bytes, text: list[str]) -> dict[str, Any] | None:
    reading, used = study.table.reading, _used(study)
    if not reading.separator or not reading.header or any(used[name].dtype.kind == "M" for name in used):
        return None
    options: dict[str, Any] = {
        "sep": reading.separator if reading.separator.strip(" ") else r"\s+",
        "encoding": reading.encoding,
    }
    options |= {"skiprows": reading.header - 1, "na_values": ["?", "-"], "dtype": dict.fromkeys(text, "str")}
    options |= {"decimal": ","} if any(kind.startswith("number-comma") for kind in reading.types.values()) else {}
    try:
        theirs = pd.read_csv(io.BytesIO(raw), low_memory=False, index_col=False, **options)[list(used)]
    except (ValueError, KeyError):
        return None
    return (
        options | {"index_col": False}
        if len(theirs) == len(used) and all(_same(used[name], theirs[name]) for name in used)
        else None
    )


def _same(ours: pd.Series, theirs: pd.Series) -> bool:
    if is_numeric(ours):
        return is_numeric(theirs) and np.allclose(as_numbers(ours), as_numbers(theirs), 1e-12, 0, equal_nan=True)
    (codes, levels), (their_codes, their_levels) = as_levels(ours), as_levels(theirs)
    return levels == their_levels and np.array_equal(codes, their_codes)
