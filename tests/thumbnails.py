"""Draw the map's thumbnails and the README's screenshot from the labs themselves: `python -m tests.thumbnails`."""

import io
import sys

from PIL import Image

from byhand.pages import every_lab
from tests.driver import ROOT, Visit, app, chromium

SIZE = (272, 128)
LARGEST_PLOT = """() => [...document.querySelectorAll(".bh-body")]
    .map((body) => (body.querySelector(".nsewdrag") ?? body).getBoundingClientRect().toJSON())
    .reduce((best, box) => (box.width * box.height > 1.15 * best.width * best.height ? box : best))"""


def main(names):
    with app() as url, chromium() as browser:
        visit = Visit(browser, url)
        for key, lab in every_lab().items():
            if names and lab.id not in names:
                continue
            visit.open("/" + key.replace("/", "?lab="))
            box = visit.page.evaluate(LARGEST_PLOT)
            shot = Image.open(
                io.BytesIO(visit.page.screenshot(clip={k: box[k] for k in ("x", "y", "width", "height")}))
            )
            shot.resize(SIZE).save(ROOT / "ui" / "thumbnails" / f"{lab.id}.webp", quality=80)
        visit.open("/trees?lab=grow&data=penguins")
        visit.page.screenshot(path=ROOT / "docs" / "screenshot.png")


if __name__ == "__main__":
    main(sys.argv[1:])
