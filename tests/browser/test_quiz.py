"""The quiz, as a student takes it: on a laptop, on a phone, and on a page with no Python."""

from playwright.sync_api import expect

WEATHER = "/losses?lab=codes&mode=huffman"  # 0.55, 0.25, 0.15 and 0.05, whose entropy is 1.601 bits or 1.110 nats
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}


def answer(visit, text):
    visit.page.locator(".bh-asked input").first.fill(text)
    visit.page.keyboard.press("Enter")


def choose(visit, option):
    visit.page.locator(".bh-quiz").get_by_role("button", name=option, exact=True).click()


def take_the_quiz(visit):
    page, bar, caption = visit.page, visit.page.locator(".bh-quiz"), visit.page.locator(".bh-caption")
    page.get_by_role("button", name="Quiz", exact=True).click()
    expect(bar).to_contain_text("Work out “Entropy”")
    assert "1.60" not in visit.stage.inner_text()
    answer(visit, "1.11")
    expect(page.locator(".bh-told")).to_contain_text("ln")
    for _ in range(2):
        choose(visit, "Hint")
        expect(page.locator(".bh-told .bh-line")).to_be_visible()
    expect(page.locator(".bh-told")).to_contain_text("0.55")
    answer(visit, "1.6")
    expect(bar).to_have_text("Right.")
    expect(page.locator(".bh-worked .bh-result")).to_contain_text("1.601")
    page.keyboard.press("PageDown")
    expect(bar).to_contain_text("Merge 1")
    answer(visit, "1/5")
    expect(bar).to_have_text("Right.")
    page.keyboard.press("PageDown")
    choose(visit, "sunny + cloudy")
    expect(bar).to_contain_text("Not yet")
    choose(visit, "cloudy + (rainy, snowy)")
    expect(bar).to_contain_text("Work out")
    expect(caption).to_be_empty()
    for _ in ("the number", "the next step"):
        page.keyboard.press("PageDown")
    expect(visit.stage).to_have_attribute("data-step", "3")


def test_a_quiz_is_marked_alike_with_python_and_without(visit, visitors, tmp_path):
    visit.open(WEATHER)
    saved = tmp_path / "quiz.html"
    saved.write_bytes(visit.download(lambda: visit.share("Offline page")))
    visit.page.keyboard.press("Escape")
    take_the_quiz(visit)
    offline = visitors(offline=True)
    offline.page.goto(saved.as_uri())
    take_the_quiz(offline)


def test_answers_last_through_a_change_of_language_and_a_reload(visit):
    visit.open("/svm?lab=margins&quiz=1")
    visit.press("Show the answer")
    visit.press("Next step")
    visit.page.locator(".bh-asked input").fill("1.2")
    visit.tab("中文")
    expect(visit.page.locator(".bh-asked input")).to_have_value("1.2")
    visit.reload()
    expect(visit.page.locator(".bh-asked")).to_have_attribute("data-verdict", "wrong")
    visit.press("上一步")
    expect(visit.page.locator(".bh-caption")).not_to_be_empty()


def test_a_finger_edits_points_only_when_told_to_and_never_in_a_quiz(visitors):
    visit = visitors(**PHONE)
    visit.open("/svm?lab=margins")

    def is_edited_by_a_tap():
        visit.page.locator(".bh-panel").first.scroll_into_view_if_needed()
        visit.page.touchscreen.tap(*visit.pixel(0, -3, 3))
        visit.settle()
        return visit.page.evaluate("document.querySelector('.bh-editing button:last-child')?.disabled === false")

    assert not is_edited_by_a_tap()
    visit.click("Edit points")
    visit.press("Quiz")
    visit.press("Show the answer")
    is_edited_by_a_tap()
    visit.press("Quiz")
    assert "of 80 " in visit.caption
    assert is_edited_by_a_tap() and "of 81 " in visit.caption
