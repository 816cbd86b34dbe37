"""The full solution in Chromium, on screen and dressed for paper."""

LINK = "/clustering?lab=kmeans&data=blobs&n=12&step=1"
BEYOND_THE_MARGIN = """() => {
    const page = document.querySelector(".bh-solution > article");
    const { right } = page.getBoundingClientRect();
    return [...page.querySelectorAll("math, table, p, .bh-body")]
        .filter((part) => part.getBoundingClientRect().right > right + 1).length;
}"""


def test_a_solution_opens_its_numbers_prints_alone_and_leads_back(visit):
    visit.open(LINK)
    visit.click("Solution")
    page, solution = visit.page, visit.page.locator(".bh-solution")
    answer, givens = (solution.get_by_role("heading", name=name).bounding_box() for name in ("Answer", "Givens"))
    assert answer["y"] < givens["y"]

    solution.locator("td [data-at]").first.click()
    page.wait_for_selector('.bh-trail:has-text("Row 1 of the table")')
    page.keyboard.press("Escape")
    assert visit.download(lambda: visit.click("Markdown")).startswith(b"# How does k-means")

    page.evaluate("window.print = () => { dispatchEvent(new Event('beforeprint')); window.printed = true; }; 0")
    visit.click("Print")
    page.wait_for_function("window.printed")
    assert (
        solution.locator("figure").count() == solution.locator("figure[data-drawn] .main-svg:first-child").count() > 1
    )
    page.emulate_media(media="print")
    assert page.evaluate(BEYOND_THE_MARGIN) == 0
    assert page.locator("body").inner_text().startswith("How does k-means")
    assert page.locator("button:visible").count() == 0
    assert page.evaluate("document.documentElement.scrollHeight") > 2000
    page.emulate_media(media="screen")
    page.evaluate("dispatchEvent(new Event('afterprint'))")

    visit.press("‹ Back to the picture")
    assert visit.step == 1 and solution.count() == 0
