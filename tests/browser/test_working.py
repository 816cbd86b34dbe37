"""Opening the numbers of the working, and lighting what they stand for."""

import pytest

POINTS = b"hours,sleep\n1,1\n2,1\n4,3\n5,4\n11,9\n"
KMEANS = "/clustering?lab=kmeans&data=upload&n_clusters=2&init=placed&centers=1,1;2,1&scale=1&probe=11,9&step=4"


@pytest.fixture
def lab(visit):
    visit.open("/clustering?lab=kmeans")
    visit.upload("points.csv", POINTS)
    visit.open(KMEANS)
    return visit


def opened(page, path):
    page.wait_for_selector(f'.bh-trail[data-opened="{path}"]:popover-open')
    return " ".join(page.locator(".bh-trail > :last-child").inner_text().split())


def follow(page):
    """From row 5's distance to its own cell."""
    page.locator(".bh-worked [data-at]").first.click()
    assert "hours of 5, standardised" in opened(page, "0.0")
    page.locator(".bh-trail > :last-child [data-at]").first.click()
    assert opened(page, "0.0.0").startswith("Row 5 of the table, column “hours”.")
    assert page.locator(".bh-trail td.bh-lit").inner_text() == "11"


def test_a_number_opens_down_to_its_cell_and_back(lab):
    page, before = lab.page, (lab.worked, lab.address)
    follow(page)
    page.wait_for_selector(".bh-lights", state="attached")
    assert page.locator("tr.bh-pointed td").first.inner_text() == "5"
    ring = page.locator(".bh-lights path").bounding_box()
    assert [ring["x"] + ring["width"] / 2, ring["y"] + ring["height"] / 2] == pytest.approx(
        lab.pixel(0, 11, 9), abs=1.5
    )
    page.get_by_role("button", name="Back").click()
    assert "standardised" in opened(page, "0.0")
    page.keyboard.press("Escape")
    assert not page.locator(".bh-trail:popover-open").count()
    assert (lab.worked, lab.address) == before

    page.keyboard.press("Tab")  # from the number that was opened to the next
    page.keyboard.press("Enter")
    assert "Centre" in opened(page, "0.1")
    lab.press("Next step")
    assert not page.locator(".bh-trail:popover-open, .bh-lights").count()


def test_lines_align_on_their_equals_signs(lab):
    lefts = lab.page.locator(".bh-worked .bh-rest > :first-child mo:first-child").evaluate_all(
        "signs => signs.filter((sign) => sign.textContent === '=').map((sign) => sign.getBoundingClientRect().left)"
    )
    assert len(lefts) == 3 and max(lefts) - min(lefts) < 1


def test_a_click_on_a_point_or_a_row_works_that_one(lab):
    with lab.repainting():
        lab.page.mouse.click(*lab.pixel(0, 4, 3))
    assert lab.worked.startswith("Row 3 to centre") and lab.step == 4
    with lab.repainting():
        lab.page.locator(".bh-panel tbody tr").nth(3).click()
    assert lab.worked.startswith("Row 4 to centre") and lab.address["probe"] == "5,4"
    assert lab.page.get_by_role("button", name="Undo").is_disabled()


def test_numbers_open_on_the_offline_page(lab, tmp_path):
    path = tmp_path / "lab.html"
    path.write_bytes(lab.download(lambda: lab.share("offline")))
    lab.page.goto(path.as_uri())
    follow(lab.page)
