"""The wheel in a real JupyterLab, beside a user's own `data.py`, on the example notebook."""

import json

import nbformat
from nbconvert import HTMLExporter
from playwright.sync_api import expect

from tests.driver import PATIENCE, ROOT
from tests.jupyter import Reader, jupyterlab

TREE, SET, POINTS, TABLE, MODEL, MINE = 1, 3, 5, 6, 8, 9
ASKING = """import data, sys
print(data.MINE, "site" in byhand.__file__, "streamlit" in sys.modules, tree.model.get_depth(), points.step)"""


def test_labs_share_a_notebook_and_each_keeps_to_itself(installed, browser, tmp_path):
    expect.set_options(timeout=PATIENCE)
    notebook = nbformat.read(ROOT / "examples" / "tour.ipynb", 4)
    notebook.cells.append(nbformat.v4.new_code_cell(ASKING))
    nbformat.write(notebook, saved := tmp_path / "tour.ipynb")
    (tmp_path / "data.py").write_text("MINE = 'mine'\n")
    with jupyterlab(tmp_path, PYTHONPATH=str(installed / "site")) as url:
        reader = Reader(browser, url, saved.name)
        page = reader.page
        page.evaluate("window.Plotly = 'of another chart'")
        tree, points = reader.lab(TREE), reader.lab(POINTS)
        assert page.evaluate("Plotly") == "of another chart"

        painted, step = points.get_attribute("data-paints"), points.get_attribute("data-step")
        tree.locator("[data-slider=max_depth]").fill("1")
        expect(tree).to_have_attribute("data-steps", "3")
        tree.get_by_role("heading").click()
        page.keyboard.press("ArrowLeft")
        expect(tree).to_have_attribute("data-step", "1")
        assert (points.get_attribute("data-paints"), points.get_attribute("data-step")) == (painted, step)

        points.get_by_role("button", name="First step").click()
        expect(points).to_have_attribute("data-step", "1")
        points.locator(".bh-body").first.click(position={"x": 150, "y": 60})
        expect(points.get_by_role("button", name="Undo")).to_be_enabled()
        expect(reader.run(TABLE).locator("tbody tr")).to_have_count(5)
        expect(reader.run(MINE)).to_contain_text("mine True False 1 1")
        expect(reader.run(SET)).to_contain_text("(2, 0.9")
        expect(tree.locator("[name=max_depth]")).to_have_value("2")

        tree.locator("[name=max_depth]").fill("1")
        page.keyboard.press("Enter")
        expect(tree).to_have_attribute("data-steps", "3")

        tree.locator(".bh-worked [data-at]").first.click()
        expect(tree.locator(".bh-trail[data-opened]")).to_be_visible()
        page.keyboard.press("Escape")
        points.get_by_role("button", name="Check my work").click()
        points.locator(".bh-solution article input").first.fill("99")
        page.keyboard.press("Enter")
        expect(points.locator("[data-verdict=wrong]").first).to_be_visible()
        points.get_by_role("tab", name="Solution").click()
        with page.expect_download() as download:
            points.get_by_role("button", name="Markdown").click()
        assert "Cluster 2" in download.value.path().read_text(encoding="utf-8")

        expect(reader.lab(MODEL)).to_contain_text("on 0 of 333 rows")
        reader.command("apputils:change-theme", theme="JupyterLab Dark")
        expect(tree).to_have_attribute("data-theme", "dark")
        reader.command("docmanager:save")
        reader.context.close()
    assert (reader.errors, reader.elsewhere) == ([], [])

    assert len(json.loads(saved.read_bytes())["metadata"]["widgets"]) == 1 and saved.stat().st_size < 1_500_000
    notebook = nbformat.read(saved, 4)
    del notebook.metadata["widgets"]
    exported = HTMLExporter().from_notebook_node(notebook)[0]
    assert exported.count('src="data:image/png') >= 3 and "Gini" in exported
