"""A slider reaches the picture with no rerun, and no move is lost, however late or lost its answer."""

from playwright.sync_api import expect

LATE_ANSWERS = """() => {
    const prompt = (window.promptFetch ??= window.fetch);
    const pause = () => new Promise((done) => setTimeout(done, 800));
    window.fetch = async (...asked) => (await Promise.all([prompt(...asked), pause()]))[0];
}"""


def move(visit, name, *keys):
    with visit.repainting():
        for key in keys:
            visit.slider(name).press(key)


def slowly(visit, name, act):
    """Three moves, of which two still wait for the answer to the first when something else is done."""
    visit.page.evaluate(LATE_ANSWERS)
    for _ in range(3):
        visit.slider(name).press("ArrowRight")
    act()
    visit.settle()


def test_no_control_needs_a_rerun(visit):
    sent = []
    visit.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    visit.open("/svm?lab=kernels&C=0.3")
    before = len(sent)
    move(visit, "C", *["ArrowRight"] * 3)
    move(visit, "gamma", "ArrowLeft")
    visit.choose("kernel", "poly")
    assert 0 < before == len(sent) and (visit.address["C"], visit.address["gamma"]) == ("2", "0.5")
    assert visit.caption.startswith("C = 2:")


def test_a_preset_overrules_a_move_and_a_move_ends_the_preset(visit):
    visit.open("/svm?lab=kernels")
    visit.press("An island for each point")
    preset = visit.address
    move(visit, "gamma", "Home")
    expect(visit.page.locator(".bh-preset")).to_have_count(0)
    assert visit.address["gamma"] != preset["gamma"]
    slowly(visit, "gamma", lambda: visit.click("An island for each point"))
    assert visit.address == preset
    expect(visit.slider("gamma")).to_have_attribute("aria-valuetext", preset["gamma"])


def test_the_picture_ends_where_a_drag_ends(visit):
    visit.open("/ensembles?lab=forest&n_estimators=50")
    box = visit.slider("n_estimators").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    visit.drag((x, y), (x + 90, y))
    trees = visit.slider("n_estimators").input_value()
    assert int(trees) > 100 and visit.address["n_estimators"] == trees == str(visit.step)


def test_a_move_whose_answer_is_lost_arrives_once(visit):
    visit.open("/svm?lab=margins")

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    visit.page.route("**/_byhand/say", lose_the_answer, times=1)
    with visit.repainting():
        visit.page.mouse.click(*visit.pixel(1, -3, 3))
    assert "of 81 " in visit.caption and not visit.alerts


def test_moves_that_wait_stay_with_their_lab(visit):
    visit.open("/ensembles?lab=forest&n_estimators=50")
    slowly(visit, "n_estimators", lambda: visit.tab("AdaBoost"))
    assert visit.stage.get_attribute("data-lab") == visit.address["lab"] == "adaboost"
    assert visit.address["n_estimators"] == visit.slider("n_estimators").input_value() == "10"
    visit.tab("Random forest")
    assert visit.address["n_estimators"] == visit.slider("n_estimators").input_value() == "53"


def test_moves_that_wait_outlive_a_change_of_page_and_a_reload(visit):
    visit.open("/ensembles?lab=forest&n_estimators=50")
    slowly(visit, "n_estimators", lambda: visit.go_to("Trees"))
    visit.go_to("Ensembles")
    assert visit.address["n_estimators"] == "53"
    slowly(visit, "n_estimators", visit.page.reload)
    assert visit.address["n_estimators"] == "56"


def test_a_links_value_between_two_steps_is_not_taken_for_a_move(visit):
    visit.open("/bayes-knn?lab=text&alpha=0.25")
    visit.slider("alpha").focus()
    with visit.repainting():
        visit.follow("/bayes-knn?lab=text&alpha=0.37")
    assert visit.address["alpha"] == visit.box("alpha").input_value() == "0.37"


def test_a_links_quiz_stays_on_until_it_is_switched_off(visit):
    visit.open("/svm?lab=kernels&quiz=1")
    visit.go_to("Trees")
    visit.go_to("Logistic & SVM")
    expect(visit.page.locator(".bh-quiz")).to_be_visible()
    visit.press("Quiz")
    move(visit, "C", "ArrowRight")
    expect(visit.page.locator(".bh-quiz")).to_be_hidden()
