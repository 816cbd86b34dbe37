"""A visitor's own file, through the labs, the Data page and Compare."""

import io

import openpyxl
import pandas as pd
from playwright.sync_api import expect

from byhand.data.datasets import datasets
from byhand.pages import every_lab
from tests import files

PENGUINS = datasets()["penguins"].table(0, 0, 0).frame.to_csv(index=False, na_rep="NA").encode()
SIX = {
    "Regression": "fit",
    "Losses": "codes",
    "Logistic & SVM": "margins",
    "Trees": "grow",
    "Ensembles": "gbdt",
    "Clustering": "mixture",
}


def open_lab(visit, topic, lab):

    visit.go_to(topic)
    if visit.stage.get_attribute("data-lab") != lab:
        title = next(found.title for found in every_lab().values() if found.id == lab)
        with visit.repainting():
            visit.page.locator(".bh-labs").get_by_role("tab", name=title, exact=True).click()


def test_one_upload_is_worked_in_six_labs(visit):
    visit.open("/bayes-knn")
    visit.upload("penguins.csv", PENGUINS)
    for topic, lab in SIX.items():
        open_lab(visit, topic, lab)
        if lab == "codes":
            visit.page.locator(".bh-views button").nth(1).click()
            visit.settle()
        assert f"lab={lab}&data=upload" in visit.page.url
        visit.page.get_by_role("button", name="First step").click()
        visit.settle()
        first, caption = visit.step, visit.caption
        visit.press("Next step")
        assert visit.step > first and visit.caption != caption
        visit.press("Previous step")
        assert visit.step == first

    open_lab(visit, "Logistic & SVM", "margins")
    width = visit.page.locator(".bh-result").first.inner_text()
    longest_bill = (58.0, 181)
    visit.drag(visit.pixel(1, *longest_bill), visit.pixel(1, 34, 205))
    assert visit.page.locator(".bh-result").first.inner_text() != width

    shown = visit.page.locator(".bh-worked").last.inner_text()
    for content, cause in ((b"", "empty"), (bytes(range(256)) * 9, "not text"), (b"a,b\n1,2\n", "at least 2 rows")):
        visit.upload("wrong.csv", content)
        expect(visit.page.get_by_role("alert")).to_contain_text(cause)
        assert visit.page.locator(".bh-worked").last.inner_text() == shown and "data=upload" in visit.page.url


def test_choices_on_the_data_page_reach_the_labs(visit):
    visit.open("/data")
    visit.unfold("Paste cells")
    rows = "".join(f"{i + 1}\t{i % 7 + 1},{100 + i}\t{i % 5}\t{i % 3 + i // 9}\n" for i in range(40))
    visit.box("pasted").fill("id\tprice\trooms\tscore\n" + rows)
    visit.page.get_by_role("button", name="Open them").click()
    expect(visit.page.get_by_role("alert")).to_contain_text("is 1,100 1100 or 1.1?")
    visit.page.get_by_role("button", name="1100", exact=True).click()
    visit.settle()
    visit.choose("target", "price")
    expect(visit.page.locator(".bh-graph")).to_contain_text("rooms")
    visit.go_to("Regression")
    assert "target=price" in visit.page.url and "drawn=id" not in visit.page.url
    expect(visit.page.locator(".bh-graph").first).to_contain_text("7000")


def test_compare_runs_explains_and_opens_a_lab(visit):
    visit.open("/compare")
    visit.upload("penguins.csv", PENGUINS)
    visit.page.get_by_role("button", name="Compare the models").click()
    with visit.page.expect_download() as started:
        visit.page.get_by_role("button", name="Results").click()
    results = pd.read_csv(started.value.path()).set_index("Model")
    assert len(results) == 16 and results["Accuracy"].iloc[-1] < 0.5 < 0.95 < results["Accuracy"].iloc[0]
    visit.choose("model", "knn")
    with visit.repainting():
        visit.page.get_by_role("tab", name="Explain a row").click()
    expect(visit.stage).to_contain_text("The nearest training rows")
    visit.page.get_by_role("button", name="Open its lab").click()
    visit.page.wait_for_url("**/bayes-knn?lab=knn&data=upload*")


def test_every_look_inside_draws_and_a_parameter_refits_one_model(visit):
    visit.open("/compare")
    visit.upload("a.csv", files.A)
    visit.choose("target", "kind")
    visit.page.get_by_role("button", name="Compare the models").click()
    results = visit.page.get_by_role("button", name="Results")

    def scores():
        return pd.read_csv(io.BytesIO(visit.download(results.click))).set_index("Model")["Log loss"].dropna().to_dict()

    before = scores()
    visit.choose("model", "knn")
    visit.enter("n_neighbors", "25")
    assert [model for model, loss in scores().items() if loss != before[model]] == ["Nearest neighbours"]
    for look in (
        "Explain a row",
        "Worst rows",
        "Importance",
        "Learning curve",
        "Validation curve",
        "Predict a new file",
    ):
        visit.tab(look)
        assert not visit.page.locator("[data-testid=stAlertContentError], [data-testid=stAlertContentInfo]").count()
    new = {"name": "new.csv", "mimeType": "text/csv", "buffer": b"price,width,height\n28,7,8\n"}
    visit.page.get_by_label("Upload a table to predict").set_input_files(new)
    predicted = visit.download(visit.page.get_by_role("button", name="Download the predictions").click)
    assert pd.read_csv(io.BytesIO(predicted))["predicted kind"].tolist() == ["yes"]
    visit.choose("target", "")
    visit.click("Compare the models")
    assert len(pd.read_csv(io.BytesIO(visit.download(results.click)))) == 5


def test_compare_asks_about_both_files_and_says_how_a_lab_differs(visit):
    visit.open("/compare")
    rows = "".join(f'{x},"{x % 7 + 1},{100 + 13 * x}",{3 * x + 1}\n' for x in range(1, 13))
    visit.upload("line.csv", f"x,cost,y\n{rows}".encode())
    visit.click("2113")
    visit.click("Compare the models")
    visit.choose("model", "forest")
    visit.enter("n_estimators", "300")
    expect(visit.page.get_by_text("is 200, the nearest that it has to 300")).to_be_visible()
    expect(visit.page.get_by_text("scikit-learn makes other random draws")).to_be_visible()
    assert "No model" not in visit.alerts

    visit.choose("model", "linear")
    visit.tab("Predict a new file")
    book = openpyxl.Workbook()
    book.active.append(["about"])
    sheet = book.create_sheet("new")
    for row in (["x", "cost"], ["1.500", 3000], ["many", 3000]):
        sheet.append(row)
    book.create_sheet("older").append(["x", "cost"])
    book["older"].append([20, 3000])
    book.save(saved := io.BytesIO())
    new = {"name": "new.xlsx", "mimeType": "application/octet-stream", "buffer": saved.getvalue()}
    visit.page.get_by_label("Upload a table to predict").set_input_files(new)

    def predicted():
        raw = visit.download(visit.page.get_by_role("button", name="Download the predictions").click)
        return pd.read_csv(io.BytesIO(raw), dtype={"x": str}).set_index("x")["predicted y"].round().fillna(0).to_dict()

    visit.click("1500")
    assert predicted() == {"1.500": 4501, "many": 0}
    visit.choose("new sheet", "older")
    assert predicted() == {"20": 61}
