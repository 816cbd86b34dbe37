"""Draw the map's thumbnails and the README's screenshot from the labs themselves: `python -m tests.thumbnails`."""

import io
import sys

from PIL import Image

from byhand.pages import every_lab
from tests.driver import ROOT, SCREEN, Visit, app, chromium

LARGEST = (400, 300)  # twice the size on the map
SMALL_SCREEN = {"width": 1040, "height": 660}  # marks keep their size, so on a small plot they survive shrinking
# The first plot, without its axes unless it has several pairs of them. Sheets and derivations have no `.bh-body`.
LEADING_PICTURE = """() => {
    const body = document.querySelector(".bh-body") ?? document.querySelector(".bh-panel");
    const areas = body.querySelectorAll(".nsewdrag");
    return (areas.length === 1 ? areas[0] : body).getBoundingClientRect().toJSON();
}"""


def thumbnail(visit):
    """In the picture's own proportions."""
    box = visit.page.evaluate(LEADING_PICTURE)
    shot = Image.open(io.BytesIO(visit.page.screenshot(clip={key: box[key] for key in ("x", "y", "width", "height")})))
    shot.thumbnail(LARGEST, Image.Resampling.LANCZOS)
    return shot


def main(names):
    with app() as url, chromium() as browser:
        visit = Visit(browser, url, viewport=SMALL_SCREEN, device_scale_factor=2)
        for key, lab in every_lab().items():
            if not names or lab.id in names:
                visit.open("/" + key.replace("/", "?lab="))
                thumbnail(visit).save(ROOT / "ui" / "thumbnails" / f"{lab.id}.webp", quality=75)
        if not names:
            visit = Visit(browser, url, viewport=SCREEN)
            visit.open("/trees?lab=grow&data=penguins")
            visit.page.screenshot(path=ROOT / "docs" / "screenshot.png")


if __name__ == "__main__":
    main(sys.argv[1:])
