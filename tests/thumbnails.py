"""Draw the map's thumbnails and the README's screenshot from the labs themselves: `python -m tests.thumbnails`."""

import io
import sys

from PIL import Image

from byhand.pages import every_lab
from tests.driver import ROOT, Visit, app, chromium

LARGEST = (400, 300)  # twice the size on the map
# The first plot is drawn again by itself, in a tile's proportions, and small, so that its marks survive shrinking.
ALONE = """
.bh-sides { flex: none !important; width: 540px; height: 430px; }
.bh-board { display: flex !important; }
.bh-panel { flex: 1; }
.bh-worked, .bh-handle span, .bh-panel:not(:nth-child(1 of :has(.bh-body))) { display: none !important; }
"""
# Without its axes, unless it has several pairs of them.
PLOT_AREA = """(body) => {
    const areas = body.querySelectorAll(".nsewdrag");
    return (areas.length === 1 ? areas[0] : body).getBoundingClientRect().toJSON();
}"""


def thumbnail(visit):
    """It is never stretched: equal scales stay equal."""
    with visit.repainting():
        visit.page.add_style_tag(content=ALONE)
    box = visit.page.locator(".bh-body").first.evaluate(PLOT_AREA)
    shot = Image.open(io.BytesIO(visit.page.screenshot(clip={key: box[key] for key in ("x", "y", "width", "height")})))
    shot.thumbnail(LARGEST, Image.Resampling.LANCZOS)
    return shot


def main(names):
    with app() as url, chromium() as browser:
        visit = Visit(browser, url, device_scale_factor=2)
        for key, lab in every_lab().items():
            if not names or lab.id in names:
                visit.open("/" + key.replace("/", "?lab="))
                thumbnail(visit).save(ROOT / "ui" / "thumbnails" / f"{lab.id}.webp", quality=75)
        if not names:
            visit = Visit(browser, url)
            visit.open("/trees?lab=grow&data=penguins")
            visit.page.screenshot(path=ROOT / "docs" / "screenshot.png")


if __name__ == "__main__":
    main(sys.argv[1:])
