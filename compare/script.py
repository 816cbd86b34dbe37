"""A scikit-learn script that repeats a comparison. Names and values reach it through `literal` alone."""

import io
from dataclasses import dataclass
from pathlib import Path
from string import Template
from typing import Any

import numpy as np
import pandas as pd

from byhand.data.prepare import as_levels, as_numbers, is_numeric
from byhand.lab.script import literal

from .comparison import Comparison
from .study import Study

TIDY_FILE = "byhand-table.npz"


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
    models = [
        f"    {entrant.id!r}: ({entrant.encoding!r}, {entrant.most_rows}, {expression}),"
        for entrant in comparison.entrants.values()
        if (expression := entrant.expression(comparison.values_of(entrant))) and entrant.id not in comparison.refusals
    ]
    parts = (
        ["start", "clusters"]
        if study.task == "none"
        else ["start", "helpers", "folds"]
        if study.classes
        else ["start", "folds"]
    )
    template = "\n\n".join(
        (Path(__file__).parent / "script_parts" / f"{part}.txt").read_text(encoding="utf-8") for part in parts
    )
    source = Template(template).substitute(
        reading=reading,
        numbers=literal([column for column in study.frame if column not in text]),
        texts=literal([column for column in study.frame if column in text]),
        target=f"np.unique(table[{literal(study.target)}], return_inverse=True)[1]"
        if study.classes
        else f"table[{literal(study.target)}].to_numpy()",
        folds=literal("".join(folds)),
        seed=study.seed,
        models="\n".join(models),
        booster="XGBClassifier" if study.classes else "XGBRegressor",
        score="accuracy" if study.classes else "R2",
    )
    return Script(source, file)


def tidy_file(study: Study) -> bytes:
    """Not CSV: a sheet that is safe to open in Excel would have to change cells that look like formulas."""
    columns = (
        as_numbers(v) if is_numeric(v) else v.astype("str").fillna("").to_numpy(dtype=str)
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
    options |= {"decimal": ","} if "number-comma" in reading.types.values() else {}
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
