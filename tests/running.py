"""Running a downloaded script, in a process of its own that has the slow libraries loaded already."""

import io
import multiprocessing
import os
import runpy
import sys
from concurrent.futures import ProcessPoolExecutor
from contextlib import redirect_stderr, redirect_stdout
from importlib.util import find_spec

_SLOW = ["pandas", "scipy.stats", "statsmodels.api", "xgboost", "hmmlearn.hmm"]
_SLOW += [f"sklearn.{part}" for part in ("cluster", "ensemble", "mixture", "naive_bayes", "neighbors", "pipeline")]
_FORKS = multiprocessing.get_context("forkserver")
_FORKS.set_forkserver_preload([__name__, *_SLOW])


def run_file(path):
    """What `python FILE` prints in the file's own folder, and what it warns of."""
    assert find_spec(path.stem) is None, "it would import itself in place of that module"
    with ProcessPoolExecutor(1, _FORKS) as pool:
        return pool.submit(_run, path).result()


def _run(path):
    os.chdir(path.parent)
    sys.path[0] = str(path.parent)
    with redirect_stdout(io.StringIO()) as printed, redirect_stderr(io.StringIO()) as warned:
        runpy.run_path(path.name, run_name="__main__")
    return printed.getvalue(), warned.getvalue()
