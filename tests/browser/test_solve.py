"""Typing an exercise, from the home page to its answer and into its lab."""

from playwright.sync_api import expect

TYPED = "P(0,2), Q(0,0), R(1,0), S(5,0), T(5,2)\ncentres = (0,2), (0,0)"


def test_from_home_to_the_answer_and_the_lab(visit):
    visit.open("/")
    visit.page.get_by_role("link", name="Solve my exercise").click()
    visit.click("k-means")
    box, answer = visit.box("givens"), visit.page.locator(".bh-answer")
    hint = visit.page.locator(".bh-givens .bh-lines > .bh-name")
    hint.evaluate("hint => { hint.textContent = hint.textContent.repeat(4); }")
    assert hint.bounding_box()["width"] <= box.bounding_box()["width"] + 1  # a long hint wraps
    box.fill("P(0,2)\nQ(0,")
    expect(visit.page.locator(".bh-givens .bh-lines .bh-fault")).to_contain_text("Line 2")
    expect(answer).to_have_count(0)
    box.fill("")
    box.press_sequentially(TYPED, delay=25)  # pages arrive meanwhile, and must take no key back
    expect(answer).to_contain_text("Q, R, S")
    expect(box).to_be_focused()
    expect(visit.page.locator(".bh-read tbody tr").first).to_have_text("P02")
    visit.enter("n_clusters", "3")
    visit.tab("中文")
    visit.reload()
    assert (box.input_value(), visit.box("n_clusters").input_value()) == (TYPED, "3")
    assert visit.address == {"method": "kmeans", "lang": "zh"}
    visit.tab("EN")
    visit.page.get_by_role("button", name="Open in the lab").click()
    visit.page.wait_for_selector('[data-lab="kmeans"]')
    visit.settle()
    assert [visit.address[key] for key in ("data", "n_clusters", "scale")] == ["upload", "3", "0"]
    visit.page.get_by_role("button", name="Type an exercise").click()
    expect(box).to_have_value(TYPED)


def test_a_probe_has_a_field_for_each_column(visit):
    visit.open("/svm?lab=multiclass")
    visit.unfold("More controls")
    first, second = visit.page.locator(".bh-case input[type=text]").all()
    first.fill("1/2")
    first.press("Tab")
    visit.settle()
    expect(second).to_be_focused()
    second.fill("2")
    second.blur()
    visit.settle()
    assert (visit.address["probe"], first.input_value(), visit.alerts) == ("0.5,2", "1/2", "")


def test_a_mistyped_level_is_marked_and_does_not_stay_in_the_menu(visit):
    table = "Colour Type Stolen\nRed Sports Yes\nRed SUV No\nBlue Sports Yes\nBlue SUV No\n"
    visit.open("/solve?method=naive-bayes")
    visit.box("givens").fill(table + "Red SVU ?")
    menu = visit.page.locator(".bh-case select").last
    expect(visit.page.locator(".bh-case .bh-fault")).to_contain_text("Did you mean “SUV”?")
    expect(menu).to_have_attribute("aria-invalid", "true")
    expect(menu.locator("option:checked")).to_have_text("SVU (not in the table)")
    menu.select_option("SUV")
    expect(visit.page.locator(".bh-case .bh-fault")).to_be_hidden()
    expect(menu.locator("option")).to_have_count(3)
    expect(menu).to_have_value("SUV")
