"""Second and third actions: what was chosen, typed or uploaded before them stays."""

import json

from playwright.sync_api import expect

from tests import files

KERNELS = "/svm?lab=kernels"
MATRIX = "0 2 6\n2 0 5\n6 5 0"


def chosen_data(visit):
    return visit.box("data").locator("option:checked").inner_text()


def axis_titles(visit):
    return [visit.page.locator(f".{axis}title").first.text_content() for axis in "xy"]


def ticked(visit):
    return visit.page.locator("[name=columns]:checked").evaluate_all("boxes => boxes.map((box) => box.value)")


def test_a_second_upload_takes_the_place_of_the_first(visit):
    visit.open(KERNELS)
    visit.upload("a.csv", files.A)
    visit.upload("b.csv", files.B)
    visit.enter("C", "5")
    assert (chosen_data(visit), visit.alerts) == ("b.csv", "") and "C = 5" in visit.caption
    assert set(axis_titles(visit)) < {"age", "dose", "score"}
    visit.go_to("Trees")
    assert (chosen_data(visit), visit.alerts) == ("b.csv", "")


def test_the_data_page_takes_another_separator_and_another_sheet(visit):
    visit.open("/data")
    visit.upload("semicolons.csv", files.SEMICOLONS)
    visit.upload("commas.csv", files.A)
    visit.choose("target", "height")
    assert "comma" in visit.box("separator").locator("option:checked").inner_text()
    assert ticked(visit) == ["width", "price", "kind"]
    visit.upload("trial.xlsx", files.workbook())
    visit.choose("sheet", "autumn")
    visit.choose("target", "score")
    assert ticked(visit) == ["age", "dose", "cured"] and visit.alerts == ""
    expect(visit.page.get_by_role("heading", level=3)).to_contain_text("36 rows")


def test_the_target_box_says_what_the_picture_fits(visit):
    visit.open("/ensembles?lab=gbdt")
    visit.upload("xy.csv", files.XY)
    for _ in range(2):
        assert (visit.box("target").input_value(), axis_titles(visit)[0]) == ("y", "x")
        assert visit.address["task"] == "regression"
        visit.enter("max_depth", "1")


def test_folded_data_options_show_what_is_in_use(visit):
    visit.open("/ensembles?lab=adaboost")
    visit.enter("n_estimators", "7")
    before = visit.address
    visit.unfold("More data options")
    assert visit.box("holdout").input_value() == before["holdout"] == "0.25"
    assert [box.input_value() for box in visit.box("drawn").all()] == ["x1", "x2"]
    visit.choose("criterion", "error")
    assert visit.address == before | {"criterion": "error"}


def test_compare_opens_on_the_choices_of_the_data_page(visit):
    visit.open("/data")
    visit.upload("a.csv", files.A)
    visit.choose("target", "kind")
    visit.page.locator("[name=columns][value=width]").uncheck()
    visit.go_to("Compare")
    assert (visit.box("target").input_value(), ticked(visit)) == ("kind", ["height", "price"])
    visit.page.locator("[name=columns][value=width]").check()
    visit.settle()
    assert ticked(visit) == ["height", "width", "price"]
    expect(visit.page.get_by_text("Predicting kind. Columns: 3.")).to_be_visible()


def test_the_upload_can_be_chosen_again_after_a_preset(visit):
    visit.open(KERNELS)
    visit.upload("a.csv", files.A)
    mine = visit.worked
    visit.press("An island for each point")
    expect(visit.page.locator(".bh-preset")).to_contain_text("“Moons”, not your table")
    visit.press("Back to my table")
    assert visit.worked == mine
    visit.press("An island for each point")
    visit.press("These settings on my table")
    assert (chosen_data(visit), visit.box("gamma").input_value()) == ("a.csv", "100")
    visit.press("An island for each point")
    visit.choose("data", "upload")
    visit.enter("C", "2")
    assert chosen_data(visit) == "a.csv"
    visit.upload("b.csv", files.B)
    assert chosen_data(visit) == "b.csv" and visit.address["target"] == "cured"


def test_the_step_of_a_sweep_is_in_the_slider_the_link_and_the_script(visit):
    visit.open(KERNELS + "&C=10")
    visit.unfold("The same in code")
    visit.press("Next step")
    visit.press("Next step")
    expect(visit.page.locator(".bh-code")).to_contain_text("C=50")
    assert visit.box("C").input_value() == visit.slider("C").get_attribute("aria-valuetext") == "50"
    assert visit.address["C"] == "50" and visit.caption.startswith("C = 50")
    assert b"C=50" in visit.download(visit.page.get_by_role("button", name="Download the script").click)
    visit.enter("gamma", "2")
    assert visit.caption.startswith("C = 50")


def test_the_k_slider_and_the_cut_follow_each_other(visit):
    visit.open("/clustering?lab=hierarchical")
    cut = visit.page.locator("[data-handle=cut]").bounding_box()
    visit.drag((cut["x"] + 10, cut["y"] + 10), (cut["x"] + 10, cut["y"] + 110))
    count = int(visit.box("n_clusters").input_value())
    assert count > 3 and visit.step == 30 - count
    with visit.repainting():
        visit.slider("n_clusters").press("Home")
        visit.slider("n_clusters").press("ArrowRight")
    assert (visit.step, visit.address["cut"], visit.address["n_clusters"]) == (28, "", "2")


def test_li_hangs_points_stay_for_smo(visit):
    visit.open("/svm?lab=dual")
    visit.tab("SMO, pair by pair")
    assert (visit.address["mode"], visit.address["data"]) == ("smo", "three-points")
    visit.press("Li Hang's example 7.1")
    visit.tab("SMO, pair by pair")
    assert [visit.address[key] for key in ("mode", "data", "C")] == ["smo", "three-points", "inf"]


def test_typed_text_stays_through_a_correction_and_even_if_it_is_wrong(visit):
    visit.open("/clustering?lab=kmeans&init=placed&n_clusters=2")
    visit.upload("a.csv", files.A)
    visit.enter("centers", "5  9\n17/2  7")
    visit.go_to("Data")
    visit.page.get_by_label("height, row 1", exact=True).fill("6.5")
    visit.go_to("Clustering")
    assert visit.box("centers").input_value() == "5  9\n17/2  7" and visit.address["centers"] == "5,9;8.5,7"
    shown = visit.worked
    visit.enter("centers", "5 9\n8 7o")
    visit.reload()
    assert visit.box("centers").input_value() == "5 9\n8 7o" and "“7o”" in visit.alerts and visit.worked == shown
    visit.box("centers").press("Escape")
    expect(visit.box("centers")).to_have_value("5  9\n17/2  7")
    visit.unfold("More controls")
    first = visit.page.locator(".bh-case input").first
    first.fill("1")
    first.blur()
    visit.settle()
    assert first.input_value() == "1" and "needs a value for “width”" in visit.alerts
    visit.go_to("Data")
    expect(visit.page.get_by_label("height, row 1", exact=True)).to_have_value("6.5")


def test_a_grid_keeps_a_wrong_cell_and_takes_a_new_row(visit):
    visit.open("/losses?lab=codes")
    rows = visit.page.locator(".bh-grid tbody tr")
    count = rows.count()
    rows.last.locator("input").first.fill("a, b; c")
    rows.last.locator("input").nth(1).fill("1/x")
    visit.page.keyboard.press("Enter")
    visit.settle()
    assert "“1/x”" in visit.alerts and rows.count() == count + 1
    rows.nth(count - 1).locator("input").nth(1).fill("1/8")
    rows.nth(count - 1).locator("input").nth(2).fill("1/8")
    visit.page.keyboard.press("Enter")
    visit.settle()
    assert visit.address["outcomes"].endswith("a%2C b%3B c,0.125,0.125") and visit.alerts == ""


def test_a_download_straight_after_typing_has_what_was_typed(visit):
    visit.open("/clustering?lab=kmeans")
    visit.share("Add to my lesson")
    visit.page.keyboard.press("Escape")
    visit.unfold("My lesson")
    visit.unfold("Quiz data and assignments")
    visit.page.get_by_placeholder("Your notes").fill("just typed")
    lesson = visit.download(visit.page.get_by_role("button", name="Download the lesson").click)
    assert json.loads(lesson)["experiments"][0]["notes"] == "just typed"
    visit.press("Start this student's quiz")
    expect(visit.page.locator(".bh-question")).to_be_in_viewport()


def test_a_double_click_counts_once_and_a_reset_can_be_undone(visit):
    visit.open("/svm?lab=margins")
    for _ in range(3):
        visit.share("Add to my lesson")
    visit.page.keyboard.press("Escape")
    with visit.repainting():
        visit.page.mouse.dblclick(*visit.pixel(1, -3, 3))
    assert "of 81 " in visit.caption
    visit.press("Reset points")
    assert "of 80 " in visit.caption
    visit.press("Undo")
    assert "of 81 " in visit.caption
    visit.unfold("My lesson")
    visit.page.get_by_role("button", name="Remove", exact=True).first.dblclick(delay=90)
    visit.settle()
    expect(visit.page.get_by_placeholder("Your notes")).to_have_count(2)


def test_a_corrected_workbook_keeps_its_sheets_and_notes(visit):
    visit.open("/data")
    visit.upload("trial.xlsx", files.workbook())
    notes, cell = visit.page.locator(".bh-item").all_inner_texts(), visit.page.get_by_label("width, row 2", exact=True)
    before = cell.input_value()
    cell.fill("1234")
    cell.press("Enter")
    visit.choose("sheet", "autumn")
    visit.choose("sheet", "spring")
    assert cell.input_value() == "1234" and visit.page.locator(".bh-item").all_inner_texts() == notes != []
    visit.click("Undo")
    assert cell.input_value() == before


def test_a_link_carries_a_typed_matrix_while_an_upload_is_active(visit, visitors):
    visit.open("/clustering?lab=hierarchical")
    visit.upload("a.csv", files.A)
    visit.tab("A distance matrix")
    visit.enter("distances", MATRIX)
    other = visitors()
    other.open(visit.page.url.removeprefix(visit.url))
    assert (other.worked, other.alerts) == (visit.worked, "")
    assert other.box("distances").input_value().split() == MATRIX.split()


def test_a_pinned_comparison_is_in_links_and_saved_files_and_both_languages(visit, visitors):
    def titles(tab):
        return tab.page.locator(".bh-versus").all_inner_texts()

    visit.open("/svm?lab=margins&C=0.1")
    visit.press("Next step")
    visit.press("Pin")
    visit.enter("C", "100")
    assert "= 0.2" in titles(visit)[0] and "= 100" in titles(visit)[1]
    linked, filed = visitors(), visitors()
    linked.open(visit.page.url.removeprefix(visit.url))
    filed.open("/trees")
    filed.upload("saved.json", visit.download(lambda: visit.share("Save the experiment")))
    expect(filed.stage).to_have_attribute("data-lab", "margins")
    assert titles(linked) == titles(filed) == titles(visit)
    filed.tab("中文")
    pinned, live = filed.page.locator(".bh-versus b").all_inner_texts()
    assert pinned.count("=") == live.count("=") == 1 and "= 0.2" in pinned
    assert "support" not in filed.page.locator(".bh-side").first.inner_text()
