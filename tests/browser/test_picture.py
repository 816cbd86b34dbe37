"""A downloaded picture against a screenshot of the same panels."""

import io
import math

import numpy as np
import pytest
from PIL import Image, ImageFilter

BLUR = 6  # px: the canvas and Plotly draw the edge of a mark a little differently
MOST_DIFFERENT = 45  # of 255, anywhere
FAINT = 12  # less than a table's highlight differs from the paper
MOST_FAINTLY_DIFFERENT = 0.012  # of the area


def pictures(visit):
    boxes = [part.bounding_box() for part in visit.page.locator(".bh-panel, .bh-versus").filter(visible=True).all()]
    x, y = (math.floor(min(box[side] for box in boxes)) for side in "xy")
    right = math.ceil(max(box["x"] + box["width"] for box in boxes))
    bottom = math.ceil(max(box["y"] + box["height"] for box in boxes))
    clip = {"x": x, "y": y, "width": right - x, "height": bottom - y}
    visit.page.locator(".bh-worked, .bh-enlarge, .modebar").evaluate_all("all => all.map(n => n.style.opacity = 0)")
    screen = Image.open(io.BytesIO(visit.page.screenshot(clip=clip)))
    saved = Image.open(io.BytesIO(visit.download(lambda: visit.share("Picture as PNG"))))
    assert saved.size == (2 * screen.width, 2 * screen.height)
    return screen.convert("RGB"), saved.reduce(2).convert("RGB")


def check(visit):
    screen, saved = (np.asarray(one.filter(ImageFilter.BoxBlur(BLUR)), float) for one in pictures(visit))
    difference = np.abs(screen - saved).max(axis=2)
    assert difference.max() < MOST_DIFFERENT and (difference > FAINT).mean() < MOST_FAINTLY_DIFFERENT


@pytest.mark.parametrize(
    ("address", "has"),
    [
        ("/bayes-knn?lab=knn", ".bh-handle span"),
        ("/regression?lab=fit&mode=guess", ".bh-handle"),
        ("/trees?lab=split&mode=table", ".bh-lit"),
        ("/bayes-knn?lab=bayes", "td[style]"),
        ("/svm?lab=kernels&mode=gram", "canvas"),
        ("/regression?lab=diagnose&mode=residuals", "canvas"),
    ],
    ids=["probe", "handles", "highlight", "tints", "reversed axis", "crowd"],
)
def test_a_picture_shows_what_the_screen_shows(visit, address, has):
    visit.open(address)
    assert visit.page.locator(has).count()
    check(visit)


def test_so_does_one_that_is_scrolled_enlarged_or_pinned(visitors):
    visit = visitors(color_scheme="dark")
    visit.open("/trees?lab=split&mode=table")
    assert visit.page.locator(".bh-sheet").evaluate_all(
        "all => all.some(sheet => (sheet.scrollTop += 55, sheet.scrollTop))"
    )
    check(visit)
    visit.open("/bayes-knn?lab=knn")
    with visit.repainting():
        visit.page.get_by_role("button", name="Enlarge this panel").first.click()
    check(visit)
    visit.page.keyboard.press("Escape")
    visit.press("Pin")
    visit.press("Next step")
    check(visit)
    words = visit.download(lambda: visit.share("Picture as SVG")).decode()
    assert words.count(">probe<") == 2 and ">Pinned: " in words
