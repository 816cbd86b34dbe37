"""A seeded random walk over pages, uploads, edits, language, Back and reload. BYHAND_WALKS sets how many."""

import os
import random

import pytest

from tests.sweep import awkward_tables

FILES = [frame.to_csv(index=False).encode() for frame in awkward_tables().values()] + [b"", b"\x00\x01\x02"]


def pick(rng, locator):
    """One of the things that can be acted on now, if there is any."""
    found = locator.filter(visible=True)
    return found.nth(rng.randrange(count)) if (count := found.count()) else None


def click_one(selector):
    def act(visit, rng):
        if target := pick(rng, visit.page.locator(selector)):
            target.click()

    act.__name__ = selector
    return act


def upload(visit, rng):
    visit.upload("table.csv", rng.choice(FILES))


def slide(visit, rng):
    if slider := pick(rng, visit.page.locator(".stSlider")):
        slider.get_by_role("slider").press(rng.choice(["Home", "End", "ArrowLeft", "ArrowRight"]))


def select(visit, rng):
    if box := pick(rng, visit.page.locator(".stSidebar .stSelectbox input")):
        box.click()
        visit.page.get_by_role("option").first.wait_for()
        pick(rng, visit.page.get_by_role("option")).click()


def draw(visit, rng):
    if body := pick(rng, visit.page.locator(".bh-body")):
        box = body.bounding_box()
        start, end = (
            [box["x"] + box["width"] * rng.uniform(0.2, 0.9), box["y"] + box["height"] * rng.uniform(0.2, 0.8)]
            for _ in "ab"
        )
        visit.page.mouse.move(*start)
        visit.page.mouse.down()
        visit.page.mouse.move(*rng.choice([start, start, end]), steps=2)
        visit.page.mouse.up()


def back(visit, rng):
    if visit.page.evaluate("navigation.canGoBack"):
        visit.page.go_back()


def reload(visit, rng):
    visit.page.reload()


CLICKS = ["[data-testid=stTopNavLink]", ".st-key-lab button", ".st-key-lang button", "[class*=st-key-try] button"]
CLICKS += [".bh-transport button:not(:nth-child(3))", ".bh-tools > button:enabled:not(:last-of-type)"]
ACTIONS = [*map(click_one, CLICKS + CLICKS[:2]), upload, slide, select, draw, draw, back, reload]


@pytest.mark.parametrize("seed", range(int(os.environ.get("BYHAND_WALKS", 1))))
def test_no_walk_meets_a_fault(visit, seed):
    rng = random.Random(seed)
    visit.open("/svm")
    for action in rng.sample(ACTIONS * 2, 2 * len(ACTIONS)):
        print(action.__name__, visit.page.url)
        action(visit, rng)
        visit.settle()
        assert not visit.page.locator("[data-testid=stAlertContentError], [data-testid=stException]").count()
        shown = " ".join(visit.stage.all_inner_texts())
        assert "NaN" not in shown and "undefined" not in shown.replace("is undefined", "") and not visit.errors
