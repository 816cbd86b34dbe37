"""Photograph pages and list what cannot be read: `python -m tests.screenshots FOLDER "/svm?lab=margins&C=10" ...`.

An address may also be a topic or a lab, such as `svm` or `svm/dual`, for each of its views. With none, every view.
Add `#try=0` to an address to click its first preset.
"""

import argparse
import re
from pathlib import Path

from tests.driver import SCREEN, Visit, app, chromium

SCREENS = {"laptop": SCREEN, "projector": SCREEN, "phone": {"width": 390, "height": 844}}


def addresses_of(within=""):
    from byhand.pages import every_lab

    return [
        "/" + key.replace("/", "?lab=") + (view.id and f"&mode={view.id}")
        for key, lab in every_lab().items()
        if within in ("", key, key.partition("/")[0])
        for view in lab.views
    ]


class Onlooker(Visit):
    """A visitor at one of the `SCREENS`, who notices labels that overlap or are clipped."""

    def __init__(self, browser, url, screen="laptop", **context):
        super().__init__(browser, url, viewport=SCREENS[screen], **context)
        self.screen = screen
        self.page.add_init_script(path=Path(__file__).with_name("labels.js"))

    def look_at(self, address):
        """From one lab to the next it does not load the page again, which would take several times as long."""
        address += ("&" if "?" in address else "?") + f"projector={int(self.screen == 'projector')}"
        lab = address.partition("lab=")[2].partition("&")[0]
        if not (lab and self.stage.count()):
            self.open(address)
        elif lab != self.stage.get_attribute("data-lab"):
            self.follow(address)
        else:
            with self.page.expect_response(lambda response: response.request.method == "POST"):
                self.follow(address)
            self.settle()

    @property
    def unreadable(self):
        return self.page.evaluate("isPhone => unreadable(isPhone)", self.screen == "phone")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("addresses", nargs="*", default=[""])
    parser.add_argument("--upload", type=Path, help="open this table first")
    parser.add_argument("--dark", action="store_true")
    parser.add_argument("--also", default="", help="add this to every address, such as lang=zh")
    parser.add_argument("--screens", default="laptop", help="any of " + ",".join(SCREENS))
    given = parser.parse_intermixed_args()
    addresses = [one for named in given.addresses for one in ([named] if named[:1] == "/" else addresses_of(named))]
    given.folder.mkdir(parents=True, exist_ok=True)
    with app(BYHAND_FILE=str(given.upload.resolve()) if given.upload else "") as url, chromium() as browser:
        for screen in given.screens.split(","):
            visit = Onlooker(browser, url, screen, color_scheme="dark" if given.dark else "light")
            for address in addresses:
                _photograph(visit, address, given.also, given.folder)
            visit.context.close()


def _photograph(visit, address, also, folder):
    link, _, preset = address.partition("#try=")
    visit.look_at(link + ("&" if "?" in link else "?") * bool(also) + also)
    if preset:
        with visit.repainting():
            visit.page.locator(".bh-presets button").nth(int(preset)).click()
    name = re.sub(r"[^\w.]+", "-", re.sub("lab=|mode=", "", address)).strip("-")[:100] or "home"
    path = folder / (name + ("" if visit.screen == "laptop" else f".{visit.screen}") + ".png")
    faults = visit.unreadable
    if visit.screen == "phone" and visit.stage.count():
        visit.page.set_viewport_size({"width": SCREENS["phone"]["width"], "height": 1800})
        visit.settle()
    visit.page.screenshot(path=path)
    visit.page.set_viewport_size(SCREENS[visit.screen])
    print(
        path, *faults[:8], *[f"and {len(faults) - 8} more"] * (len(faults) > 8), *visit.errors, visit.alerts, sep=" | "
    )
    visit.errors.clear()


if __name__ == "__main__":
    main()
