import re
import subprocess
import sys

import pytest

from tests.support import ROOT, build, check_scene

PAGES = [*ROOT.glob("*.md"), *sorted((ROOT / "docs").rglob("*.md"))]
LAB_EXAMPLE = ROOT / "docs" / "architecture.md"


def examples(page):
    return re.findall(r"```python\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def test_the_examples_run(tmp_path):
    programs = [code for page in PAGES if page != LAB_EXAMPLE for code in examples(page)]
    assert len(programs) >= 9
    source = "".join(f"exec({code!r}, {{}})\n" for code in programs)
    done = subprocess.run([sys.executable, "-X", "utf8", "-"], input=source.encode(), cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def test_the_example_lab_works():
    exec(examples(LAB_EXAMPLE)[0], namespace := {})
    check_scene(build(namespace["LAB"]), every_frame=True, strict=True)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(
        r"\]\((?!http)([^)#]+)", re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    )
    assert [target for target in targets if not (page.parent / target).exists()] == []
