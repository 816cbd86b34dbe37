"""A view leads with the step that makes its point, while stored pages that name no step keep their meaning."""

from byhand.lab import saved
from byhand.lab.run import Setup
from byhand.lab.saved import Experiment
from byhand.pages import find, key_of
from tests.desk import Desk

LINK = "/trees?lab=grow"


def step(desk):
    return desk.page["scene"]["step"]


def test_a_tab_or_a_bare_link_opens_on_the_lead():
    for link in (LINK, f"{LINK}&mode=regions"):
        desk = Desk(link)
        assert step(desk) == desk.run.scene.lead != desk.run.scene.opening


def test_a_stored_page_with_no_step_opens_on_the_finished_fit():
    desk = Desk()
    desk.upload("mine.json", saved.dumps(saved.Lesson("", [Experiment(Setup(find("trees/grow")[1]))]), key_of))
    linked = Desk(f"{LINK}&data=moons")
    assert step(desk) == desk.run.scene.steps[-1] and step(linked) == linked.run.scene.steps[-1]


def test_the_lead_is_saved_as_a_step_and_the_last_step_stays_the_last():
    desk, other = Desk(LINK), Desk()
    desk.to_lab("add-page")
    other.upload("mine.json", desk.download("lesson"))
    assert step(other) == step(desk) == desk.run.scene.lead
    desk.step_to(desk.run.scene.opening)
    desk.enter("max_depth", "4")
    assert step(desk) == desk.run.scene.steps[-1]
