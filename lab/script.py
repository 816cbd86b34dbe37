"""The runnable script under each lab: the data as the lab prepared it, then the lab's own few lines."""

import io
import json
import math
import re
from collections.abc import Mapping
from textwrap import dedent
from typing import Any

import numpy as np

from .problem import Problem

DATA_FILE = "byhand-data.npz"
_MOST_INLINE_CELLS = 6000
_MOST_INLINE_CHARACTERS = 60_000
# By Hand runs without these, so a script that uses one says how to get it.
_NOT_INSTALLED = {"sklearn": "scikit-learn", "statsmodels": "statsmodels", "xgboost": "xgboost", "hmmlearn": "hmmlearn"}


def literal(value: Any) -> str:
    """Python source for a value. Users' text reaches a script through this alone, so it stays text."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(literal, value)) + "]"
    if isinstance(value, float) and not math.isfinite(value):
        return f"float('{value}')"
    return repr(value)


def arguments(settings: Mapping[str, Any], *names: str) -> str:
    """ "C=1.0, kernel='rbf'" for the named settings."""
    return ", ".join(f"{name}={literal(settings[name])}" for name in names)


def table_source(problem: Problem, name: str = "X") -> str:
    """The Python for the script's array `name` as the engine's trees take it."""
    return f"Coded({name}, levels)" if any(problem.levels) else name


def joined(*parts: str) -> str:
    """Pieces of a script, each with an indentation of its own. Empty ones are left out."""
    return "\n".join(dedent(part).strip() for part in parts if part)


def whole(problem: Problem, body: str, step: int | None) -> str:
    """`step` is the one whose figures the body prints, where the settings alone do not decide that."""
    packages = [name for module, name in _NOT_INSTALLED.items() if re.search(rf"(from|import) {module}\b", body)]
    needs = f"# First: pip install {' '.join(packages)}\n" if packages else ""
    if "from byhand" in body:
        needs += "# Run this with the Python that By Hand is installed in.\n"
    when = "" if step is None else f'print("As the lab shows it at step {step}")'
    return "\n\n".join(filter(None, [f"{needs}import numpy as np", preamble(problem), when, joined(body)])) + "\n"


def preamble(problem: Problem) -> str:
    """Defines `features`, `X` and `y`; `classes`, `levels`, `X_test` and `y_test` where the problem has them.

    X is what the model sees, so it is scaled when the lab is. For documents, X is an array of strings.
    """
    if not problem.features:
        return ""
    lines = ["# The rows as the lab prepared them", f"features = {literal(problem.features)}"]
    if problem.classes:
        lines.append(f"classes = {literal(problem.classes)}  # y indexes these")
    if any(problem.levels):
        lines.append(f"levels = {literal(problem.levels)}  # a text column of X indexes these")
    arrays = _arrays(problem)
    if needs_file(problem):
        lines += [f"data = np.load({DATA_FILE!r})", *(f"{name} = data[{name!r}]" for name in arrays)]
        if problem.documents:
            texts = (name for name in arrays if name.startswith("X"))
            lines += ["import json", *(f"{name} = np.array(json.loads(str({name})), dtype=object)" for name in texts)]
    else:
        lines += [f"{name} = np.array({literal(values)})" for name, values in arrays.items()]
    if problem.scaled:
        lines.append(f"mean, sd = np.array({literal(problem.scaler.mean)}), np.array({literal(problem.scaler.sd)})")
        lines += [f"{name} = ({name} - mean) / sd" for name in arrays if name.startswith("X")]
    return "\n".join(lines)


def needs_file(problem: Problem) -> bool:
    """Whether the data is too big to be written into the script."""
    characters = sum(map(len, problem.documents + problem.documents_test))
    return problem.X.size + problem.X_test.size > _MOST_INLINE_CELLS or characters > _MOST_INLINE_CHARACTERS


def data_file(problem: Problem) -> bytes:
    """Documents are kept as JSON, since an array of strings would pad each to the longest."""
    packed = io.BytesIO()
    arrays: dict[str, Any] = {
        name: json.dumps(values) if isinstance(values, tuple) else values for name, values in _arrays(problem).items()
    }
    np.savez_compressed(packed, **arrays)
    return packed.getvalue()


def _arrays(problem: Problem) -> dict[str, Any]:
    X, X_test = (problem.documents, problem.documents_test) if problem.documents else (problem.X, problem.X_test)
    return {"X": X, "y": problem.y} | ({"X_test": X_test, "y_test": problem.y_test} if len(X_test) else {})
