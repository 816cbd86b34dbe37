"""The wheel, outside the checkout, and the `byhand` command."""

import os
import shutil
import socket
import subprocess
import sys
import zipfile

import pytest

from tests.driver import ROOT, Visit, free_port, serving

NOT_SHIPPED = (".*", "build", "dist", "tests", "benchmarks", "docs", "__pycache__", "*.egg-info")


@pytest.fixture(scope="session")
def installed(tmp_path_factory):
    """A folder with the unpacked wheel in it."""
    folder = tmp_path_factory.mktemp("wheel")
    shutil.copytree(ROOT, folder / "source", ignore=shutil.ignore_patterns(*NOT_SHIPPED))
    shutil.copytree(ROOT / ".streamlit", folder / "source" / ".streamlit")
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", folder, folder / "source"],
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder


def byhand(installed, *arguments):
    """The command, and how to run it so that it can find nothing but the wheel."""
    command = [sys.executable, "-c", "from byhand.launch import main; main()", "--no-browser", *map(str, arguments)]
    return command, {"cwd": installed, "env": os.environ | {"PYTHONPATH": str(installed / "site"), "PYTHONUTF8": "1"}}


def test_the_wheel_has_every_file_and_runs_with_a_table_open(installed, browser):
    def files(folder):
        return {path.relative_to(folder) for path in folder.glob("*/**/*") if path.is_file()}

    source = {path for path in files(installed / "source") if path.parts[0] not in ("build", "byhand.egg-info")}
    assert {path for path in source if not path.name.startswith(".")} <= files(installed / "site" / "byhand")
    (installed / "mine.csv").write_text(
        "height,weight\n" + "".join(f"{150 + 3 * i},{50 + i * i / 7}\n" for i in range(20))
    )
    command, options = byhand(installed, "mine.csv", "--port", port := free_port())
    check = "import byhand.engine as e; assert 'site' in e.__file__; [getattr(e, name) for name in e.__all__]"
    subprocess.run([sys.executable, "-c", check], check=True, **options)
    with serving(command, port, **options), socket.socket() as elsewhere:
        assert elsewhere.connect_ex(("127.0.0.2", port)) != 0  # it listens on 127.0.0.1 alone
        visit = Visit(browser, f"http://127.0.0.1:{port}")
        visit.open("/regression")
        assert "weight" in visit.page.locator(".ytitle").first.text_content()
        visit.context.close()


def test_a_room_is_served_with_a_lesson_open(installed, browser):
    port, host = free_port("127.0.0.2"), "127.0.0.2"
    command, options = byhand(installed, ROOT / "lessons" / "trees.json", "--host", host, "--port", port)
    with (installed / "said.txt").open("wb") as said, serving(command, port, host, stdout=said, **options):
        visit = Visit(browser, f"http://{host}:{port}")
        visit.page.goto(visit.url)
        visit.page.wait_for_url("**/trees?lab=*")
        assert "1/" in visit.page.locator(".st-key-lesson").inner_text()
        visit.context.close()
    text = (installed / "said.txt").read_text(encoding="utf-8")
    assert f"http://{host}:{port}" in text and "Anyone on that network can open the app and see trees.json" in text
    assert text.count("\x1b[7m") > 50  # the QR code's squares
