"""Photograph pages at 1366 x 768: `python -m tests.screenshots FOLDER "/svm?lab=margins&C=10" ...`.

With no address, every view. Add `#try=0` to an address to click its first preset.
"""

import argparse
import re
from pathlib import Path

from tests.driver import Visit, app, chromium

OVERFLOWING = """() => [...document.querySelectorAll(".bh-worked, .bh-sheet")]
    .filter((box) => box.scrollWidth > box.clientWidth + 1
        || (box.matches(".bh-worked") && box.scrollHeight > box.clientHeight + 1))
    .map((box) => box.className)"""


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("addresses", nargs="*")
    parser.add_argument("--upload", type=Path, help="open this table first")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--also", default="", help="add this to every address, such as lang=zh")
    given = parser.parse_intermixed_args()
    if not given.addresses:
        from byhand.pages import every_lab

        given.addresses = [
            "/" + key.replace("/", "?lab=") + (view.id and f"&mode={view.id}")
            for key, lab in every_lab().items()
            for view in lab.views
        ]
    given.folder.mkdir(parents=True, exist_ok=True)
    with app(BYHAND_FILE=str(given.upload.resolve()) if given.upload else "") as url, chromium() as browser:
        visit = Visit(browser, url, color_scheme="dark" if given.dark else "light")
        for address in given.addresses:
            link, _, preset = address.partition("#try=")
            visit.open(link + ("&" if "?" in link else "?") * bool(given.also) + given.also)
            if preset:
                with visit.repainting():
                    visit.page.locator(".bh-presets button").nth(int(preset)).click()
            path = given.folder / (re.sub(r"[^\w.]+", "-", address.replace("lab=", "")).strip("-")[:100] + ".png")
            visit.page.screenshot(path=path if address != "/" else (path := given.folder / "map.png"))
            overflowing = [f"{box} overflows" for box in visit.page.evaluate(OVERFLOWING)]
            print(path, *overflowing, *visit.errors, visit.alerts, sep=" | ")
            visit.errors.clear()


if __name__ == "__main__":
    main()
