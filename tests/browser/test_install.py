"""The wheel, outside the checkout, and the `byhand` command."""

import os
import shlex
import shutil
import socket
import subprocess
import sys

import pytest

from byhand.data.datasets import datasets
from tests import files
from tests.driver import ROOT, Visit, free_port, serving, streamlit
from tests.proxy import Proxy


def byhand(installed, *arguments):
    """The command, and how to run it so that it can find nothing but the wheel."""
    command = [sys.executable, "-c", "from byhand.launch import main; main()", "--no-browser", *map(str, arguments)]
    return command, {"cwd": installed, "env": os.environ | {"PYTHONPATH": str(installed / "site"), "PYTHONUTF8": "1"}}


def test_the_wheel_has_every_file_and_runs_with_a_table_open(installed, browser):
    def files_in(folder):
        return {path.relative_to(folder) for path in folder.glob("*/**/*") if path.is_file()}

    source = {path for path in files_in(installed / "source") if path.parts[0] not in ("build", "byhand.egg-info")}
    assert {path for path in source if not path.name.startswith(".")} <= files_in(installed / "site" / "byhand")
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
        assert "1/" in visit.page.locator(".bh-lesson").inner_text()
        visit.context.close()
    text = (installed / "said.txt").read_text(encoding="utf-8")
    assert f"http://{host}:{port}" in text and "Anyone on that network can open the app and see trees.json" in text
    assert text.count("\x1b[7m") > 50  # the QR code's squares


def test_three_labs_two_tables_and_a_reload_outside_the_checkout(installed, browser):
    command, options = byhand(installed, "--port", port := free_port())
    with serving(command, port, **options):
        visit = Visit(browser, f"http://127.0.0.1:{port}")
        visit.open("/")
        visit.upload("penguins.csv", datasets()["penguins"].table(0, 0, 0).frame.to_csv(index=False).encode())
        for topic, name, value in (("Logistic & SVM", "C", "5"), ("Clustering", "n_clusters", "4")):
            visit.go_to(topic)
            visit.enter(name, value)
        visit.go_to("Trees")
        visit.choose("criterion", "entropy")
        visit.upload("b.csv", files.B)
        visit.reload()
        assert (visit.address["criterion"], visit.address["target"]) == ("entropy", "cured")
        visit.go_to("Clustering")
        visit.press("Previous step")
        assert (visit.address["n_clusters"], visit.address["data"], visit.alerts) == ("4", "upload", "")
        visit.context.close()


def test_a_clone_under_any_name_runs_its_own_code_and_opens_a_browser(installed, browser, tmp_path):
    clone = tmp_path / "my copy-2 (new)"
    shutil.copytree(installed / "source", clone, ignore=shutil.ignore_patterns("build", "*.egg-info"))
    lab = clone / "pages" / "svm" / "margins.py"
    lab.write_text(lab.read_text("utf-8").replace("Which points decide where?", "Said by the clone."), "utf-8")
    opened = tmp_path / "opened"
    recorder = shlex.join([sys.executable, "-c", f"import sys; open({str(opened)!r}, 'w').write(sys.argv[1])"])
    environment = os.environ | {"BROWSER": f"{recorder} %s", "DISPLAY": ":99"}  # a laptop has a screen
    command = [sys.executable, "-m", "streamlit", "run", "app.py", f"--server.port={(port := free_port())}"]
    with serving(command, port, cwd=clone, env=environment):
        visit = Visit(browser, f"http://127.0.0.1:{port}")
        visit.open("/svm")
        assert "Said by the clone." in visit.page.get_by_role("heading").inner_text()
        assert opened.read_text() == visit.url
        visit.context.close()


@pytest.mark.parametrize("strip", [True, False], ids=["prefix taken off", "prefix passed on"])
def test_everything_works_behind_a_proxy_that_forwards_one_path(browser, strip):
    prefix, port = "/user/me/proxy/8501", free_port()
    command = streamlit("app.py", port) + ([] if strip else [f"--server.baseUrlPath={prefix}"])
    with serving(command, port), Proxy(port, prefix, strip) as proxy:
        visit = Visit(browser, proxy.url)
        visit.open("/")
        visit.page.wait_for_function("document.querySelector('.stMain img').naturalWidth > 0")
        visit.upload("a.csv", files.A)
        visit.click("What is a cluster?")
        visit.page.wait_for_url(f"{proxy.url}/clustering?*")
        visit.go_to("Logistic & SVM")
        visit.press("Next step")
        visit.reload()
        assert visit.page.url.startswith(f"{proxy.url}/svm?") and visit.address["data"] == "upload"
        assert b"height" in visit.download(lambda: visit.share("Save the experiment"))
        visit.context.close()
    # Streamlit itself looks for its server one level up, until it finds the right one.
    assert [path for path in proxy.refused if "_stcore" not in path and "favicon" not in path] == []
