"""Check a folder of real files against its manifest.json: `python -m tests.check_tables FOLDER`."""

import json
import sys
from pathlib import Path

import numpy as np

from byhand.data import read_table, suggest
from byhand.lab import DataChoice
from byhand.lab.run import Run, Setup
from byhand.pages import find
from tests.support import check_scene


def mismatches(table, entry):
    frame = table.frame
    if frame.shape != (entry["rows"], entry["columns"]):
        yield f"shape {frame.shape}"
        return
    # An unnamed column has a name of our own.
    ours = dict(zip(entry["column_names"], frame.columns, strict=True))
    yield from (f"{theirs} is called {name}" for theirs, name in ours.items() if theirs and theirs != name)
    for theirs, name in ours.items():
        if theirs not in entry.get("mostly_numeric_columns", ()):
            if (frame[name].dtype.kind in "if") != (theirs in entry["numeric_columns"]):
                yield f"{name} is {frame[name].dtype}"
            if frame[name].isna().sum() != entry["missing"].get(theirs, 0):
                yield f"{name} has {frame[name].isna().sum()} missing"
        if (table.columns[name].role == "id") != (theirs in entry.get("id_columns", ())):
            yield f"{name} is taken as {table.columns[name].role}"
    if not np.isclose(total := frame.iloc[:, entry["sum"]["index"]].sum(), entry["sum"]["value"], rtol=1e-9):
        yield f"sum {total}"


def main(folder):
    failed = 0
    for entry in json.loads((folder / "manifest.json").read_text(encoding="utf-8"))["files"]:
        table = read_table(folder / entry["file"])
        wrong = list(mismatches(table, entry))
        failed += bool(wrong)
        lab = find("svm/margins" if suggest.prefers_classes(table) else "regression/fit")[1]
        run = Run(Setup(lab, {}, DataChoice("upload")), table)
        check_scene(run)
        print(
            entry["file"],
            "; ".join(wrong) or "matches",
            f"{lab.id}: {run.choice.target} from {run.choice.drawn}",
            sep=" | ",
        )
    return failed


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))
