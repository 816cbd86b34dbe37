"""Seeded random walks over all that a page offers, held to the rules of state. BYHAND_WALKS sets how many."""

import os
import random
from urllib.parse import parse_qs, urlsplit

import pytest

from tests import files
from tests.sweep import awkward_tables

FILES = [frame.to_csv(index=False).encode() for frame in awkward_tables().values()] + [b"", b"\x00\x01\x02"]
FILES += [files.A, files.B, files.SEMICOLONS, files.workbook()] * 6
INPUTS = """() => [...document.querySelectorAll(".stMain [name]")].map((box) => ({
    name: box.name,
    value: box.type === "checkbox" && box.name !== "columns" ? String(Number(box.checked)) : box.value,
    off: box.name === "columns" && box.checked === false,
    typed: box.tagName === "TEXTAREA" || box.type === "hidden" || box.ariaInvalid === "true",
}))"""


def pick(rng, locator):
    """One of the things that can be acted on now, if there is any."""
    found = locator.filter(visible=True)
    return found.nth(rng.randrange(count)) if (count := found.count()) else None


def standing(visit):
    """Every input's value, and on a lab's page, the link and the step."""
    link = {key: value for key, value in visit.address.items() if key != "lang"}
    step = visit.stage.get_attribute("data-step") if link else None
    return [(box["name"], box["value"], box["off"]) for box in visit.page.evaluate(INPUTS)], link, step


def click_one(selector):
    def act(visit, rng):
        if target := pick(rng, visit.page.locator(selector)):
            target.click()

    act.__name__ = selector
    return act


def changes_nothing(act):
    def checked(visit, rng):
        before = standing(visit)
        act(visit, rng)
        visit.settle()
        assert standing(visit) == before

    checked.__name__ = act.__name__
    return checked


def upload(visit, rng):
    visit.upload(f"table{rng.randrange(99)}.csv", rng.choice(FILES))


def slide(visit, rng):
    if slider := pick(rng, visit.page.locator(".bh-aside [data-slider]")):
        name, before = slider.get_attribute("data-slider"), visit.address
        slider.press(rng.choice(["Home", "End", "ArrowLeft", "ArrowRight"]))
        visit.settle()
        clears = {"cut", "delta", "extra_beta", "extra_pairs"}
        left_to_the_lab = {"threshold", "subset", "alpha"}
        changed = {key for key in before if visit.address.get(key) != before[key]}
        assert changed <= {name, "step", *clears, *left_to_the_lab}


def mistype(visit, rng):
    if box := pick(rng, visit.page.locator(".bh-aside .bh-slider [name]")):
        name, before = box.get_attribute("name"), visit.address
        visit.enter(name, "12 o'clock")
        assert visit.address == before and visit.box(name).input_value() == "12 o'clock"


def select(visit, rng):
    if box := pick(rng, visit.page.locator(".stMain select")):
        box.select_option(index=rng.randrange(min(box.locator("option").count(), 12)))


def draw(visit, rng):
    if body := pick(rng, visit.page.locator(".bh-page .bh-body")):
        box = body.bounding_box()
        start, end = (
            [box["x"] + box["width"] * rng.uniform(0.2, 0.9), box["y"] + box["height"] * rng.uniform(0.2, 0.8)]
            for _ in "ab"
        )
        visit.page.mouse.move(*start)
        visit.page.mouse.down()
        visit.page.mouse.move(*rng.choice([start, start, end]), steps=2)
        visit.page.mouse.up()


@changes_nothing
def change_language_and_back(visit, rng):
    for language in ("中文", "EN"):
        visit.tab(language)


@changes_nothing
def leave_and_go_back(visit, rng):
    visit.go_to("Data" if "/data" not in visit.page.url else "Trees")
    visit.page.go_back()
    visit.page.wait_for_timeout(300)


@changes_nothing
def reload(visit, rng):
    visit.page.reload()


CLICKS = ["[data-testid=stTopNavLink]", ".bh-labs button", ".bh-page .bh-views button", ".bh-aside .bh-presets button"]
CLICKS += [".bh-preset button", ".bh-aside summary", ".bh-transport button:not(:nth-child(3))"]
CLICKS += [".bh-editing button:enabled, .bh-page .bh-modes > button:not(:last-of-type)"]
ACTIONS = [*map(click_one, CLICKS + CLICKS[:2]), upload, slide, mistype, select, draw, draw]
ACTIONS += [change_language_and_back, leave_and_go_back, reload]


def check_inputs_show_the_link(visit):
    link = parse_qs(urlsplit(visit.page.url).query, keep_blank_values=True)
    for box in visit.page.evaluate(INPUTS):
        if link.get(box["name"], [""]) != [""] and not (box["typed"] or box["off"] or box["name"] == "pair"):
            assert box["value"] in link[box["name"]] or link.get("cut", [""]) != [""], box


@pytest.mark.parametrize("seed", range(int(os.environ.get("BYHAND_WALKS", 1))))
def test_no_walk_meets_a_fault_or_loses_a_choice(visit, seed):
    rng = random.Random(seed)
    visit.open("/svm")
    for action in rng.sample(ACTIONS * 2, 2 * len(ACTIONS)):
        print(action.__name__, visit.page.url)
        action(visit, rng)
        visit.settle()
        assert "could not draw" not in visit.page.inner_text("body") and not visit.errors
        shown = " ".join(visit.page.locator(".bh-stage").all_inner_texts())
        assert "NaN" not in shown and "undefined" not in shown.replace("is undefined", "")
        check_inputs_show_the_link(visit)
