"""The player, point editing and the address, on one lab."""

from byhand.pages.svm.margins import LAB
from tests.support import build

MARGINS = "/svm?lab=margins"


def test_steps_need_no_server_once_frames_have_loaded(visit):
    traffic = []
    visit.page.on("websocket", lambda socket: socket.on("framesent", traffic.append))
    visit.open(MARGINS)
    start, count = visit.step, visit.stage.get_attribute("data-steps")
    assert visit.stage.get_attribute("data-loaded") == "1"
    with visit.repainting():
        visit.page.keyboard.press("ArrowRight")  # pressed before any frame has loaded
    assert visit.step == start + 1
    visit.page.wait_for_selector(f'[data-loaded="{count}"]')
    traffic.clear()
    visit.page.on("request", traffic.append)
    visit.press("Previous step")
    assert visit.step == start
    visit.page.get_by_role("button", name="Play").click()
    visit.page.wait_for_selector(f'[data-step="{count}"]')
    visit.settle()
    assert traffic == []
    assert visit.address["C"] == visit.box("C").input_value() == "100"


def test_points_are_added_moved_removed_and_restored(visit):
    problem = build(LAB).problem
    visit.open(MARGINS)
    before = visit.worked
    farthest = problem.X[problem.X.sum(axis=1).argmax()]
    visit.drag(visit.pixel(1, *farthest), visit.pixel(1, -2, -1))
    assert visit.worked != before
    visit.press("Undo")
    assert visit.worked == before
    with visit.repainting():
        visit.page.mouse.click(*visit.pixel(1, -3, 3))
    assert "81" in visit.caption
    visit.page.keyboard.down("Shift")
    with visit.repainting():
        visit.page.mouse.click(*visit.pixel(1, *farthest))
    visit.page.keyboard.up("Shift")
    assert "80" in visit.caption
    visit.press("Reset points")
    assert visit.worked == before


def test_the_address_restores_controls_probe_and_step(visit, visitors):
    visit.open(MARGINS)
    with visit.repainting():
        visit.slider("C").press("ArrowRight")
    handle = visit.page.locator("[data-handle=probe]").first.bounding_box()
    visit.drag((handle["x"] + 10, handle["y"] + 10), visit.pixel(0, -2, -2))
    visit.press("Next step")
    assert "C=5&" in visit.page.url and "probe=-" in visit.page.url
    other = visitors()
    other.open(visit.page.url.removeprefix(visit.url))
    assert (other.step, other.worked, other.page.url) == (visit.step, visit.worked, visit.page.url)


def test_step_and_zoom_survive_a_refit(visit):
    visit.open(MARGINS + "&C=5")
    visit.press("Previous step")
    step, unzoomed = visit.step, visit.pixel(1, 1, 1)
    visit.page.mouse.move(*visit.pixel(1, -3.5, 3))
    visit.page.mouse.down()
    visit.page.mouse.move(*visit.pixel(1, 1.5, -2), steps=5)
    visit.page.mouse.up()
    visit.settle()
    zoomed = visit.pixel(1, 1, 1)
    with visit.repainting():
        visit.page.mouse.click(*visit.pixel(1, -3, 2.5))
    assert visit.step == step
    assert visit.pixel(1, 1, 1) == zoomed != unzoomed


def test_a_panel_is_enlarged_and_put_back(visit):
    visit.open(MARGINS)
    bodies, width = visit.page.locator(".bh-body"), visit.page.locator(".bh-body").last.bounding_box()["width"]
    with visit.repainting():
        visit.page.get_by_role("button", name="Enlarge this panel").last.click()
    assert bodies.count() == 1 and bodies.bounding_box()["width"] > 3 * width
    visit.press("Back to all panels")
    assert bodies.count() == 3
