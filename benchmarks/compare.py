"""The Compare page's work beside its exported script: `python -m benchmarks.compare`."""

import resource
import tempfile
import time
import warnings
from contextlib import chdir
from pathlib import Path

from byhand.compare import script
from byhand.compare.comparison import Comparison
from byhand.compare.study import Study
from byhand.data import Table
from byhand.lab import DataChoice, Needs
from byhand.lab.choice import settle

from .samples import large_table


def compared(rows, task, target):
    frame = large_table(rows, seed=1).drop(columns=["x11", "x12", "x13", "x14"])
    table, began, finished = Table(frame), time.perf_counter(), []
    choice = settle(
        DataChoice("upload").with_target(task, target), Needs(task=task, features=None, text="codes"), table, None
    )
    comparison = Comparison(Study.of(table, choice, 5))
    for entrant in comparison.waiting:
        comparison.work_out(entrant)
        finished.append(time.perf_counter() - began)
    return comparison, finished[1], finished[-1]


def script_seconds(comparison):
    with tempfile.TemporaryDirectory() as folder, chdir(folder), warnings.catch_warnings(action="ignore"):
        Path(script.TIDY_FILE).write_bytes(script.tidy_file(comparison.study))
        import sklearn.ensemble  # noqa: F401  its import is not counted
        import xgboost  # noqa: F401

        began = time.perf_counter()
        exec(script.script(comparison).source, {"print": lambda *args, **options: None})
        return time.perf_counter() - began


def main():
    print(
        "| 15 columns | Rows | First model after the baseline (s) | All (s) | The script (s) |\n|---|--:|--:|--:|--:|"
    )
    for rows in (1000, 100_000):
        for task, target in (("classification", "class"), ("regression", "y")):
            comparison, first, whole = compared(rows, task, target)
            peer = f"{script_seconds(comparison):.1f}" if rows == 1000 else ""
            print(f"| {task} | {rows:,} | {first:.2f} | {whole:.1f} | {peer} |", flush=True)
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB.")


if __name__ == "__main__":
    main()
