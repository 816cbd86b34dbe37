"""The app on a loopback port, and Chromium to look at it. Browser tests, benchmarks and screenshots share these."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlsplit

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parent.parent
BROWSER = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
SCREEN = {"width": 1366, "height": 768}
PATIENCE = int(os.environ.get("BYHAND_TEST_PATIENCE", 90_000))  # ms


def free_port(host="127.0.0.1"):
    with socket.create_server((host, 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def serving(command, port, host="127.0.0.1", **options):
    """Run a server's command until the block ends, yielding its process once the port answers."""
    process = subprocess.Popen(command, **{"cwd": ROOT, "stdout": subprocess.DEVNULL} | options)
    try:
        deadline = time.monotonic() + PATIENCE / 1000
        while True:
            assert process.poll() is None and time.monotonic() < deadline, "the server did not start"
            with socket.socket() as probe:
                if probe.connect_ex((host, port)) == 0:
                    break
            time.sleep(0.02)
        yield process
    finally:
        process.kill()
        process.wait()


def streamlit(script, port):
    return [sys.executable, "-m", "streamlit", "run", str(script), f"--server.port={port}", "--server.headless=true"]


@contextmanager
def app(**environment):
    """`streamlit run app.py`, as the README says. Yields its URL."""
    port = free_port()
    with serving(streamlit("app.py", port), port, env=os.environ | environment):
        yield f"http://127.0.0.1:{port}"


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=BROWSER, args=FLAGS)
        yield browser
        browser.close()


class Visit:
    """One visitor's tab. `errors` collects the page's uncaught JavaScript errors."""

    def __init__(self, browser, url, page=None, **context):
        self.url = url
        self.context = (
            page.context if page else browser.new_context(**{"viewport": SCREEN, "locale": "en-US"} | context)
        )
        self.page = page or self.context.new_page()
        self.page.set_default_timeout(PATIENCE)
        self.stage = self.page.locator("[data-stage]")
        self.errors = []
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))

    def open(self, address):
        self.page.goto(self.url + address)
        self.settle()

    def follow(self, address):
        """Go to an address as the Back button does, which keeps the session."""
        self.page.evaluate(
            "to => { history.pushState({}, '', to); dispatchEvent(new PopStateEvent('popstate')); }", address
        )
        self.page.wait_for_selector(f'[data-lab="{address.partition("lab=")[2].partition("&")[0]}"]')
        self.settle()

    def settle(self):
        """Wait until Streamlit's script has finished, every message is answered, and the stage holds still."""
        self.page.wait_for_function(
            """() => {
                const find = (selector) => document.querySelector(selector);
                const stage = find("[data-stage]");
                const idle = find('[data-test-script-state="notRunning"] .stMain :is(.bh, .stPlotlyChart)')
                    && !find("[data-asking]");
                const drawn = stage ? stage.dataset.paints > 0 && stage.ariaBusy !== "true" : !find(".st-key-picture");
                const mark = idle && drawn && !find("[data-testid=stSkeleton]") ? `${stage?.dataset.paints}` : null;
                if (mark === null || mark !== window.settling?.mark)
                    window.settling = { mark, since: performance.now() };
                const done = mark !== null && performance.now() - window.settling.since > 200;
                if (done) window.settling = null;
                return done;
            }""",
            polling=40,
        )

    @property
    def step(self):
        return int(self.stage.get_attribute("data-step"))

    @contextmanager
    def repainting(self):
        """The block does something that makes the stage paint again."""
        before = self.stage.get_attribute("data-paints")
        yield
        self.page.wait_for_selector(f'[data-stage]:not([data-paints="{before}"])')
        self.settle()

    def press(self, name):
        with self.repainting():
            self.page.get_by_role("button", name=name, exact=True).click()

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()
        self.settle()

    def tab(self, name):
        self.click(name, "tab")

    def unfold(self, name):
        self.page.locator("details:not([open]) > summary", has_text=name).click()
        self.settle()

    def box(self, name):
        """The input of a link's key."""
        return self.page.locator(f'[name="{name}"]')

    def slider(self, name):
        return self.page.locator(f'[data-slider="{name}"]')

    def enter(self, name, text):
        self.box(name).fill(text)
        self.box(name).blur()
        self.settle()

    def choose(self, name, value):
        self.box(name).first.select_option(value)
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    @property
    def address(self):
        """The last value of each key."""
        return dict(parse_qsl(urlsplit(self.page.url).query, keep_blank_values=True))

    @property
    def worked(self):
        return self.page.locator(".bh-worked").last.inner_text()

    @property
    def caption(self):
        return self.page.locator(".bh-caption").inner_text()

    @property
    def alerts(self):
        return " ".join(self.page.get_by_role("alert").all_inner_texts())

    def share(self, item):
        if not self.page.locator(".bh-menu").is_visible():
            self.page.get_by_role("button", name="Share").click()
        self.page.get_by_role("button", name=item).click()

    def download(self, act):
        """The file that this action downloads."""
        with self.page.expect_download() as started:
            act()
        return started.value.path().read_bytes()

    def go_to(self, title):
        """Follow a link of the top bar."""
        before = self.page.url.partition("?")[0]
        self.page.get_by_test_id("stTopNavLink").filter(has_text=title).filter(visible=True).first.click()
        self.page.wait_for_url(lambda url: url.partition("?")[0] != before)
        self.settle()

    def upload(self, name, content):
        with self.page.expect_response(lambda response: "upload_file" in response.url):
            self.page.locator("input[type=file]").first.set_input_files(
                {"name": name, "mimeType": "text/csv", "buffer": content}
            )
        self.settle()

    def pixel(self, panel, x, y):
        """Where a point of a panel's data lies on the page."""
        return self.page.evaluate(
            """async ([panel, x, y]) => {
                const graph = document.querySelectorAll(".bh-panel")[panel].querySelector(".bh-graph");
                const axes = (await import("/_byhand/canvas.js")).axesOf(graph);
                const box = graph.getBoundingClientRect();
                return [box.left + axes.x.pixel(x), box.top + axes.y.pixel(y)];
            }""",
            [panel, float(x), float(y)],
        )

    def drag(self, start, end):
        with self.repainting():
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end, steps=4)
            self.page.mouse.up()
