"""Reloads, Back, duplicated tabs, lost connections, restarts and evictions."""

import json
import os
import sys
import time

from playwright.sync_api import expect

from tests import driver, files
from tests.proxy import Proxy

KERNELS = "/svm?lab=kernels"


def at_work(visit):
    visit.open(KERNELS)
    visit.upload("a.csv", files.A)
    visit.enter("gamma", "1/4")
    with visit.repainting():
        visit.page.mouse.click(*visit.pixel(0, 4, 6))
    visit.share("Add to my lesson")
    visit.page.keyboard.press("Escape")
    visit.press("Next step")
    return standing(visit)


def standing(visit):
    return visit.page.url, visit.step, visit.worked, visit.box("gamma").input_value(), visit.alerts


def test_a_reload_keeps_the_table_its_overrides_compares_results_and_the_lesson(visit):
    requests = []
    visit.page.on("request", lambda request: requests.append(request.url))
    before = at_work(visit)
    visit.reload()
    assert standing(visit) == before
    visit.go_to("Data")
    visit.page.get_by_label("Read price as").select_option("text")
    visit.settle()
    visit.reload()
    expect(visit.page.get_by_label("Read price as")).to_have_value("text")
    visit.go_to("Compare")
    visit.page.get_by_role("button", name="Compare the models").click()
    results = visit.page.get_by_role("button", name="Results")
    table = visit.download(results.click)
    visit.reload()
    assert visit.download(results.click) == table
    visit.go_to("Trees")
    visit.unfold("My lesson")
    expect(visit.page.get_by_placeholder("Your notes")).to_have_count(1)
    key = json.loads(visit.page.evaluate("sessionStorage['byhand / visit']"))["key"]
    assert len(key) > 20 and not any(key in url for url in (*requests, visit.page.url))


def test_back_and_forward_change_the_page_and_nothing_else(visit):
    visit.open(KERNELS + "&C=5")
    visit.go_to("Trees")
    visit.upload("a.csv", files.A)
    visit.go_to("Data")
    for go, path in (
        (visit.page.go_back, "/trees?"),
        (visit.page.go_back, "/svm?"),
        (visit.page.go_forward, "/trees?"),
    ):
        go()
        visit.page.wait_for_url(f"**{path}*data=upload*")
        visit.settle()
        assert visit.box("data").input_value() == "upload" and visit.alerts == ""
    visit.page.goto("about:blank")
    visit.page.go_back()
    visit.settle()
    visit.go_to("Logistic & SVM")
    assert (visit.address["data"], visit.address["C"]) == ("upload", "5")


def test_a_link_opened_in_the_same_tab_keeps_the_table(visit):
    at_work(visit)
    visit.open("/trees?lab=grow&data=iris&max_depth=2")
    assert (visit.address["data"], visit.box("max_depth").input_value()) == ("iris", "2")
    visit.press("These settings on my table")
    assert (visit.address["data"], visit.box("max_depth").input_value()) == ("upload", "2")


def test_a_duplicated_tab_gets_a_copy_and_a_new_tab_nothing(visit):
    before = at_work(visit)
    with visit.page.expect_popup() as opened:  # which copies the tab's storage, as Duplicate does
        visit.page.evaluate("void open(location.href)")
    twin = driver.Visit(None, visit.url, opened.value)
    twin.settle()
    assert standing(twin)[:3] == before[:3]
    twin.upload("b.csv", files.B)
    twin.enter("gamma", "9")
    visit.reload()
    assert standing(visit) == before
    fresh = driver.Visit(None, visit.url, visit.context.new_page())
    fresh.open(KERNELS)
    assert fresh.address["data"] == "moons"


def test_work_outlasts_streamlits_session(browser):
    port = driver.free_port()
    command = [*driver.streamlit("app.py", port), "--server.disconnectedSessionTTL=1"]
    with driver.serving(command, port), Proxy(port) as proxy:
        visit = driver.Visit(browser, proxy.url)
        at_work(visit)
        proxy.cut()
        visit.box("C").fill("20")
        visit.box("C").press("Enter")
        expect(visit.page.locator(".bh-banner")).to_contain_text("does not answer")
        time.sleep(2)
        proxy.mend()
        expect(visit.page.locator(".bh-caption")).to_contain_text("C = 20", timeout=driver.PATIENCE)
        visit.page.wait_for_selector('[data-test-connection-state="CONNECTED"]')
        visit.press("Next step")
        assert [visit.address[key] for key in ("data", "gamma", "C")] == ["upload", "0.25", "50"] and not visit.alerts
        visit.go_to("Data")
        expect(visit.page.get_by_role("heading", level=3)).to_contain_text("a.csv")
        visit.context.close()


def test_after_a_restart_the_page_says_what_is_gone_and_the_lesson_is_whole(browser):
    port = driver.free_port()
    visit = driver.Visit(browser, f"http://127.0.0.1:{port}")
    with driver.serving(driver.streamlit("app.py", port), port):
        at_work(visit)
        visit.reload()
        address = visit.page.url
        visit.unfold("My lesson")
    visit.page.get_by_placeholder("Your notes").fill("typed with no server")
    rescue = visit.page.locator(".bh-banner button")
    assert json.loads(visit.download(lambda: rescue.dispatch_event("click")))["experiments"][0]["notes"].endswith(
        "server"
    )
    with driver.serving(driver.streamlit("app.py", port), port):
        for _ in range(2):
            expect(visit.page.locator(".bh-gone")).to_contain_text("your table “a.csv”", timeout=driver.PATIENCE)
            expect(visit.page.locator(".bh-stage")).to_be_hidden()
            visit.reload()
        lesson = json.loads(visit.download(visit.page.get_by_role("button", name="Download the lesson").click))
        assert len(lesson["tables"][0]["columns"][0]["values"]) == 40 and lesson["experiments"][0]["edits"]
        assert lesson["experiments"][0]["notes"] == "typed with no server"
        visit.upload("a.csv", files.A)
        assert visit.page.url == address and not visit.alerts
        visit.context.close()


def test_an_evicted_visitor_is_told_before_the_next_click_shows_anything(browser):
    large = files.measurements(*"abcd", rows=20_000)
    with driver.app(BYHAND_MEMORY_MB="1.5") as url:
        first, other, second = (driver.Visit(browser, url) for _ in range(3))  # the largest one is not counted
        for visit in (first, other, second):
            visit.open("/data")
            visit.upload("large.csv", large)
        first.choose("target", "a")
        expect(first.page.locator(".bh-gone")).to_contain_text("large.csv")
        expect(first.page.get_by_role("table")).to_have_count(0)
        first.click("Carry on without them")
        expect(first.page.get_by_role("heading", level=3)).to_contain_text("Penguins")
        second.choose("target", "a")
        expect(second.page.get_by_role("heading", level=3)).to_contain_text("large.csv")
        for visit in (first, other, second):
            visit.context.close()


def test_forgetting_is_final(visit):
    at_work(visit)
    visit.page.once("dialog", lambda dialog: dialog.accept())
    visit.press("Forget my data")
    visit.reload()
    assert visit.address["data"] == "moons" and visit.box("data").locator("[value=upload]").count() == 0
    assert not any(word in visit.page.evaluate("JSON.stringify(sessionStorage)") for word in ("height", "a.csv"))


COUNTING = """
import gc, os, threading, time
def count():
    while True:
        if os.path.exists(asked := os.environ["ASKED"]):
            kinds = ("Source", "Upload", "Problem")
            names = sorted({getattr(o, "name", "fits") for o in gc.get_objects() if type(o).__name__ in kinds})
            open(asked + ".answer", "w").write(" ".join(names))
            os.remove(asked)
        time.sleep(0.02)
threading.Thread(target=count, daemon=True).start()
from byhand.launch import main
main()
"""


def test_the_server_holds_no_replaced_or_forgotten_file_and_no_fit_for_an_absent_tab(browser, tmp_path):
    asked, port = tmp_path / "asked", driver.free_port()

    def held():
        asked.touch()
        while asked.exists():
            time.sleep(0.02)
        return asked.with_suffix(".answer").read_text()

    command = [sys.executable, "-c", COUNTING, "--no-browser", f"--port={port}"]
    with driver.serving(command, port, env=os.environ | {"ASKED": str(asked)}):
        visit = driver.Visit(browser, f"http://127.0.0.1:{port}")
        visit.open("/data")
        visit.upload("a.csv", files.A)
        visit.go_to("Compare")
        visit.page.get_by_role("button", name="Compare the models").click()
        visit.page.get_by_role("button", name="Results").wait_for()
        visit.reload()
        visit.go_to("Trees")
        visit.upload("b.csv", files.B)
        assert held() == "b.csv fits"
        visit.page.goto("about:blank")
        deadline = time.monotonic() + driver.PATIENCE / 1000
        while held() != "b.csv":
            assert time.monotonic() < deadline
        visit.open("/data")
        visit.click("Forget my data")
        assert "csv" not in held()
        visit.context.close()


def test_a_slow_upload_keeps_its_place_among_later_actions(visit):
    visit.open(KERNELS)
    visit.page.evaluate(
        """() => {
            const prompt = window.fetch;
            window.fetch = async (url, options) => {
                if (options.body.name === "slow.csv") await new Promise((done) => setTimeout(done, 1200));
                return prompt(url, options);
            };
        }"""
    )
    for name, content in (("slow.csv", files.A), ("quick.csv", files.B)):
        visit.page.locator("input[type=file]").set_input_files(
            {"name": name, "mimeType": "text/csv", "buffer": content}
        )
    visit.settle()
    assert visit.box("data").locator("option:checked").inner_text() == "quick.csv"
