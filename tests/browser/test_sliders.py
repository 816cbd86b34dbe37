"""Sliders reach the picture without a rerun, and the page and the server still agree with them."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

LATE_ANSWERS = """() => {
    const prompt = (window.promptFetch ??= window.fetch);
    const pause = () => new Promise((done) => setTimeout(done, 800));
    window.fetch = async (...asked) => (await Promise.all([prompt(...asked), pause()]))[0];
}"""


def slider(visit, name):
    return visit.page.locator(f".st-key-{name}").get_by_role("slider")


def move(visit, name, *keys):
    with visit.repainting():
        for key in keys:
            slider(visit, name).press(key)


def address(visit):
    return {name: values[0] for name, values in parse_qs(urlsplit(visit.page.url).query).items()}


def test_a_move_needs_no_rerun_and_outlives_the_next_one(visit):
    sent = []
    visit.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    visit.open("/svm?lab=kernels&C=0.3")
    before = len(sent)
    move(visit, "C", *["ArrowRight"] * 3)
    move(visit, "gamma", "ArrowLeft")
    assert 0 < before == len(sent) and (address(visit)["C"], address(visit)["gamma"]) == ("2", "0.5")
    expect(visit.page.locator(".bh-caption")).to_contain_text("C = 2:")
    visit.go_to("Trees")
    visit.go_to("Logistic & SVM")
    assert address(visit)["C"] == "2"
    expect(slider(visit, "C")).to_have_attribute("aria-valuetext", "2")


def test_a_preset_overrules_a_move_and_a_move_ends_the_preset(visit):
    visit.open("/svm?lab=kernels")
    visit.press("An island for each point")
    preset = address(visit)
    move(visit, "gamma", "Home")
    expect(visit.page.get_by_test_id("stAlertContentSuccess")).to_have_count(0)
    assert address(visit)["gamma"] != preset["gamma"]
    visit.press("An island for each point")
    assert address(visit) == preset
    expect(slider(visit, "gamma")).to_have_attribute("aria-valuetext", preset["gamma"])


def test_the_picture_ends_where_a_drag_ends(visit):
    visit.open("/ensembles?lab=forest&n_estimators=50")
    box = slider(visit, "n_estimators").locator("xpath=../..").bounding_box()
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    with visit.repainting():  # before the release
        visit.page.mouse.move(x, y)
        visit.page.mouse.down()
        visit.page.mouse.move(x + 40, y, steps=8)
    visit.page.mouse.move(x + 90, y, steps=8)
    visit.page.mouse.up()
    visit.settle()
    trees = slider(visit, "n_estimators").input_value()
    assert int(trees) > 100 and address(visit)["n_estimators"] == trees == str(visit.step)


def test_the_open_script_follows_a_slider(visit):
    visit.open("/svm?lab=kernels&C=10")
    visit.page.get_by_text("The same in code").click()
    expect(visit.page.get_by_test_id("stCode")).to_contain_text("C=10")
    move(visit, "C", "ArrowRight")
    expect(visit.page.get_by_test_id("stCode")).to_contain_text("C=20")


def test_a_move_whose_request_fails_arrives_by_a_rerun(visit):
    visit.open("/svm?lab=kernels&C=10")
    move(visit, "C", "ArrowRight")
    visit.page.route("**/_byhand/slide/**", lambda route: route.abort())
    move(visit, "C", "ArrowRight")
    assert address(visit)["C"] == "50"


def slowly(visit, name, click):
    """Three moves, of which two still wait for the answer to the first when something else is clicked."""
    visit.page.evaluate(LATE_ANSWERS)
    for _ in range(3):
        slider(visit, name).press("ArrowRight")
    with visit.repainting():
        click.click()
    visit.page.wait_for_timeout(900)
    visit.settle()


def test_moves_that_wait_stay_with_their_lab(visit):
    visit.open("/ensembles?lab=forest&n_estimators=50")
    slowly(visit, "n_estimators", visit.page.get_by_role("radio", name="AdaBoost"))
    assert visit.stage.get_attribute("data-lab") == address(visit)["lab"] == "adaboost"
    assert address(visit)["n_estimators"] == slider(visit, "n_estimators").input_value() == "10"
    with visit.repainting():
        visit.page.get_by_role("radio", name="Random forest").click()
    assert address(visit)["n_estimators"] == slider(visit, "n_estimators").input_value() == "53"


def test_moves_that_wait_outlive_a_rerun_and_yield_to_a_preset(visit):
    visit.open("/svm?lab=kernels&C=0.03")
    slowly(visit, "C", visit.page.get_by_role("radio", name="中文"))
    assert address(visit)["C"] == slider(visit, "C").get_attribute("aria-valuetext") == "0.2"
    preset = visit.page.locator(".st-key-try-0 button")
    with visit.repainting():
        preset.click()
    wanted = address(visit)
    slowly(visit, "gamma", preset)
    assert address(visit) == wanted and slider(visit, "gamma").get_attribute("aria-valuetext") == wanted["gamma"]
    expect(visit.page.get_by_test_id("stAlertContentSuccess")).to_have_count(1)


def test_moves_that_wait_outlive_a_change_of_page(visit):
    visit.open("/ensembles?lab=forest&n_estimators=50")
    visit.page.evaluate(LATE_ANSWERS)
    for _ in range(3):
        slider(visit, "n_estimators").press("ArrowRight")
    visit.page.get_by_test_id("stTopNavLink").filter(has_text="Trees").filter(visible=True).first.click(delay=100)
    visit.page.wait_for_selector('[data-lab="split"]')
    visit.go_to("Ensembles")
    assert address(visit)["n_estimators"] == "53"


def test_a_links_value_between_two_steps_is_not_taken_for_a_move(visit):
    visit.open("/bayes-knn?lab=text&alpha=0.25")
    slider(visit, "alpha").focus()
    with visit.repainting():
        visit.follow("/bayes-knn?lab=text&alpha=0.37")
    assert address(visit)["alpha"] == "0.37"


def test_positions_that_no_slider_has_change_nothing(visit):
    visit.open("/ensembles?lab=forest&n_estimators=50")
    with visit.page.expect_request("**/_byhand/slide/**") as asked:
        move(visit, "n_estimators", "ArrowRight")
    route = asked.value.url.partition("?")[0]
    for query in ["n_estimators=1e9", "n_estimators=nan", "n_estimators=2.5", "C=1", "n_estimators=5&step=x", ""]:
        assert visit.context.request.post(f"{route}?{query}").status == 400
    assert visit.context.request.post(f"{route}0?n_estimators=5").status == 409
    assert visit.context.request.post(f"{route.replace('slide/', 'slide/x')}?n_estimators=5").status == 404
    with visit.repainting():
        visit.page.get_by_text("Look beyond the data").click()
    assert address(visit)["n_estimators"] == "51"


def test_a_links_quiz_stays_on_until_it_is_switched_off(visit):
    visit.open("/svm?lab=kernels&quiz=1")
    visit.go_to("Trees")
    visit.go_to("Logistic & SVM")
    expect(visit.page.locator(".bh-quiz")).to_be_visible()
    visit.press("Quiz")
    move(visit, "C", "ArrowRight")
    expect(visit.page.locator(".bh-quiz")).to_be_hidden()
