"""Search, the questions and the home page, as a visitor uses them."""

from playwright.sync_api import expect

from byhand.guide.questions import every_question

TABLE = b"a,b,c\n1,2,x\n2,1,y\n3,5,x\n4,4,y\n5,7,x\n6,5,y\n"


def search_box(visit):
    return visit.page.get_by_role("search").get_by_role("combobox")


def seek(visit, text, wanted):
    visit.page.keyboard.press("Control+k")
    visit.page.keyboard.type(text)
    visit.page.locator(f'[role=option][href*="{wanted}"]').first.click()
    visit.page.wait_for_url(lambda url: wanted.partition("&")[0] in url)
    visit.settle()


def back(visit, selector):
    visit.page.go_back()
    visit.page.wait_for_selector(selector)
    visit.settle()


def test_search_and_the_player_each_keep_their_keys(visit):
    visit.open("/clustering?lab=kmeans&step=2&projector=1")
    keys, box, options = visit.page.keyboard, search_box(visit), visit.page.locator(".bh-found [role=option]")
    keys.press("/")
    keys.type("random forst")
    expect(options.first).to_contain_text("Random forest")
    for key in ("ArrowLeft", "ArrowRight", "PageDown", "PageUp", "ArrowUp", "ArrowDown", "ArrowDown"):
        keys.press(key)
    expect(options.nth(1)).to_have_attribute("aria-selected", "true")
    expect(box).to_have_attribute("aria-activedescendant", options.nth(1).get_attribute("id"))
    assert (box.input_value(), visit.step) == ("random forst", 2)
    keys.press("Escape")
    expect(box).to_have_attribute("aria-expanded", "false")
    with visit.repainting():
        keys.press("PageDown")
    assert visit.step == 3

    keys.press("/")
    session = visit.context.new_cdp_session(visit.page)
    session.send("Input.imeSetComposition", {"text": "weitebi", "selectionStart": 7, "selectionEnd": 7})
    for key in ("Enter", "PageDown", "Escape"):
        box.dispatch_event("keydown", {"key": key, "isComposing": True})
    expect(box).to_be_focused()
    assert (box.input_value(), visit.step) == ("weitebi", 3)
    session.send("Input.insertText", {"text": "维特比"})
    keys.press("Enter")
    visit.page.wait_for_url(lambda url: "viterbi" in url)


def test_results_keep_the_visitors_work_and_back_returns(visit):
    visit.open("/?q=kernel+trick")
    visit.upload("mine.csv", TABLE)
    visit.page.locator('a[data-hit="view"][href*="mode=trick"]').click()
    visit.page.wait_for_selector('[data-lab="kernels"]')
    back(visit, ".stMain [data-hit]")
    seek(visit, "rbf boundary", "mode=boundary")
    visit.box("C").fill("1")
    visit.page.keyboard.type("/2")
    expect(visit.box("C")).to_have_value("1/2")
    visit.enter("C", "5")
    visit.tab("中文")
    seek(visit, "gram matrix", "mode=gram")
    assert [visit.address[key] for key in ("mode", "C", "data", "lang")] == ["gram", "5", "upload", "zh"]
    with visit.repainting():
        visit.page.go_back()
    assert [visit.address[key] for key in ("mode", "C", "data", "lang")] == ["boundary", "5", "upload", "zh"]
    for text, wanted in (("viterbi", "method=hmm-viterbi"), ("cross validation", "/compare"), ("csv", "/data")):
        seek(visit, text, wanted)
    seek(visit, "tree", "/?q=tree")
    expect(visit.page.get_by_role("heading", level=1)).to_contain_text("tree")
    seek(visit, "loss", "/?q=loss")
    expect(visit.page.get_by_role("heading", level=1)).to_contain_text("loss")


def test_a_question_is_linked_to_seen_and_revised(visit):
    *_, missed, question = every_question().values()
    page = visit.page
    card, other = (page.locator(f'[data-question="{one.id}"]') for one in (question, missed))
    visit.open(f"/questions?id={question.id}")
    expect(card).to_be_in_viewport()
    card.get_by_role("link", name="See it").first.click()
    expect(page.locator("[data-lab] .bh-top")).to_be_in_viewport()
    page.get_by_role("link", name=question.asks).wait_for()
    back(visit, "[data-question]")
    expect(card).to_be_in_viewport()

    visit.click("Revise", "link")
    expect(page.locator(".bh-reply:visible")).to_have_count(0)
    other.get_by_role("button", name="Ask again").click()
    page.keyboard.press("Enter")
    expect(card.locator(".bh-reply")).to_be_visible()
    card.get_by_role("button", name="Knew it").click()
    visit.reload()
    visit.tab("中文")
    page.get_by_role("button", name="要再问的 (1)").click()
    expect(page.locator("[data-question]:visible")).to_have_count(1)
    expect(other).to_be_visible()
    other.locator(".bh-reveal").click()
    other.locator(".bh-reply a").first.click()
    page.wait_for_selector("[data-stage][data-step]")
    page.go_back()
    expect(page.locator("[data-question]:visible")).to_have_count(1)
    expect(other.locator(".bh-reply")).to_be_visible()
    page.get_by_test_id("stTopNavLink").filter(has_text="问答").filter(visible=True).first.click()
    expect(page.locator(".bh-reply:visible")).to_have_count(len(every_question()))


def test_the_home_page_fits_one_screen_and_its_example_is_live(visit):
    visit.open("/")
    page = visit.page
    ways = [page.get_by_role("link", name=name) for name in ("Solve my exercise", "Revise the questions")]
    for part in (*ways, page.locator("input[type=file]"), visit.stage):
        expect(part).to_be_in_viewport(ratio=1)
    step = visit.step
    visit.press("Next step")
    worked = visit.worked
    visit.drag(visit.pixel(0, 0, -3), visit.pixel(0, 0, -3))  # a click adds a point
    visit.drag(visit.pixel(0, 0, -3), visit.pixel(0, 3, 2))
    assert visit.step == step + 1 and visit.worked != worked
    page.get_by_role("link", name="Open its lab").click()
    page.wait_for_selector(".bh-page[data-lab]")
    visit.settle()
    expect(page.get_by_role("button", name="Undo")).to_be_disabled()
