"""One name for every module, and no effect on the program that imports it."""

import subprocess
import sys
import tomllib
from importlib.metadata import version

from tests.support import ROOT

IMPORTING = """
import csv, gc, logging, os, sys, threading, warnings
import numpy, pandas, pyarrow, scipy.special, scipy.stats, streamlit
from starlette.formparsers import MultiPartParser

def process():
    return (
        csv.field_size_limit(), gc.isenabled(), gc.get_freeze_count(), sys.getswitchinterval(), list(sys.path),
        dict(os.environ), threading.active_count(), list(warnings.filters), list(logging.root.handlers),
        numpy.geterr(), numpy.get_printoptions(), MultiPartParser.spool_max_size,
    )

before = process()
import byhand.lab, byhand.engine, byhand.data, byhand.pages, byhand.ui.routes, byhand.ui.server
byhand.pages.every_lab()
assert process() == before, [i for i, now in enumerate(process()) if now != before[i]]
assert byhand.lab.run.USER_ERRORS == (byhand.engine.InputError, byhand.data.TableError)
assert not {"engine", "lab", "ui", "pages", "stage", "i18n"} & sys.modules.keys()
import data
assert data.MINE
"""


def test_importing_claims_one_name_and_changes_nothing_else(tmp_path):
    (tmp_path / "data.py").write_text("MINE = True\n")
    done = subprocess.run([sys.executable, "-c", IMPORTING], cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_only_the_streamlit_under_test_is_allowed():
    needed = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    assert f"streamlit=={version('streamlit').rpartition('.')[0]}.*" in needed
