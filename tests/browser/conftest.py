import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests import driver
from tests.driver import ROOT

NOT_SHIPPED = ".* build dist tests benchmarks docs examples node_modules __pycache__ *.egg-info"


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A folder with the unpacked wheel in it."""
    folder = tmp_path_factory.mktemp("wheel")
    shutil.copytree(ROOT, folder / "source", ignore=shutil.ignore_patterns(*NOT_SHIPPED.split()))
    shutil.copytree(ROOT / ".streamlit", folder / "source" / ".streamlit")
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, folder / "source"],
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder


@pytest.fixture(scope="session")
def browser():
    if not driver.BROWSER and not os.environ.get("CI"):
        pytest.skip("Chromium is not on PATH")
    assert driver.BROWSER, "Chromium is not on PATH"
    with driver.chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def url(browser):
    with driver.app() as url:
        yield url


@pytest.fixture
def visitors(browser, url):
    """Opens tabs, each with a session of its own. None may raise in JavaScript or ask another host for anything."""
    opened, requests = [], []

    def visitor(**context):
        opened.append(driver.Visit(browser, url, **context))
        opened[-1].context.on("request", lambda request: requests.append(request.url))
        return opened[-1]

    yield visitor
    for visit in opened:
        visit.context.close()
    assert [error for visit in opened for error in visit.errors] == []
    assert [r for r in requests if not r.startswith((url, "blob:", "data:", "file:"))] == []


@pytest.fixture
def visit(visitors):
    return visitors()
