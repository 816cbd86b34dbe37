"""No label overlaps or is clipped, at any of three screens. `make sweep` looks at every view, in both languages."""

import os

import pytest

from tests.screenshots import SCREENS, Onlooker, addresses_of

CROWDED = (
    "/trees?lab=families",
    "/trees?lab=prune&mode=post",
    "/regression?lab=diagnose",
    "/ensembles?lab=stacking",
    "/clustering?lab=em&mode=viterbi",
)
EVERY_VIEW = "BYHAND_EVERY_VIEW" in os.environ


@pytest.mark.parametrize("language", ["en", "zh"] if EVERY_VIEW else ["en"])
@pytest.mark.parametrize("screen", SCREENS)
def test_every_label_can_be_read(browser, url, screen, language):
    visit, found = Onlooker(browser, url, screen), {}
    for address in addresses_of() if EVERY_VIEW else CROWDED:
        visit.look_at(f"{address}&lang={language}")
        found[address] = visit.unreadable + visit.errors
    visit.context.close()
    assert {address: faults for address, faults in found.items() if faults} == {}


def test_the_check_notices_labels_that_overlap_or_are_clipped(browser, url):
    visit = Onlooker(browser, url)
    visit.look_at("/svm?lab=margins")
    assert visit.unreadable == []
    visit.page.evaluate("""() => {
        const pen = document.querySelector(".bh-body > canvas").getContext("2d");
        pen.resetTransform();
        pen.font = "12px sans-serif";
        for (const [text, x] of [["under", 150], ["over", 155], ["beyond", -9]]) pen.fillText(text, x, 20);
    }""")
    faults = " ".join(visit.unreadable)
    visit.context.close()
    assert "“over” overlaps “under”" in faults and "“beyond” is clipped" in faults


def test_type_in_pictures_grows_on_a_projector(visit):
    def tick_size(address):
        visit.open(address)
        return visit.page.locator(".xtick text").first.evaluate("tick => parseFloat(getComputedStyle(tick).fontSize)")

    assert tick_size("/svm?lab=margins&projector=1") >= 1.25 * tick_size("/svm?lab=margins&projector=0")
