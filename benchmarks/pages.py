"""From a control's change to the finished paint, in Chromium: `python -m benchmarks.pages [lab ...]`."""

import argparse
import os
import sys
import time
from functools import partial
from pathlib import Path
from statistics import median

from byhand.pages import every_lab
from tests.driver import Visit, app, chromium, free_port, serving, streamlit

from .samples import large_table

USUAL = Path(__file__).with_name("usual_page.py")
MOVES = 7
RACES = {
    "svm/kernels": ("kernel=rbf&gamma=1&C=0.1", "C"),
    "ensembles/forest": ("n_estimators=100", "n_estimators"),
}

# The clock starts at the key, click or choice, and stops at the first frame after the picture has changed.
WATCH = """() => {
    const picture = () => document.querySelector("[data-stage]")?.dataset.paints
        ?? (document.querySelector(".contourlayer path") && document.querySelector(".gtitle")?.textContent);
    const before = picture();
    window.began = null;
    for (const type of ["keydown", "click", "input"])
        addEventListener(type, () => (window.began ??= performance.now()), true);
    window.took = new Promise((done) => {
        const look = () =>
            (picture() && picture() !== before ? done(performance.now() - window.began) : requestAnimationFrame(look));
        look();
        setTimeout(() => done(null), 20000);
    });
}"""
# Steps on as soon as each has been painted, for up to two seconds.
PLAY = """async () => {
    const stage = document.querySelector("[data-stage]");
    const [first, , , next] = stage.querySelectorAll(".bh-transport button");
    const frame = () => new Promise(requestAnimationFrame);
    first.click();
    while (stage.dataset.loaded !== stage.dataset.steps) await frame();
    await new Promise((done) => setTimeout(done, 300));
    const began = performance.now();
    let shown = 0;
    while (shown < stage.dataset.steps - 1 && performance.now() - began < 2000) {
        const step = stage.dataset.step;
        next.click();
        do await frame(); while (stage.dataset.step === step);
        shown++;
    }
    return shown ? (1000 * shown) / (performance.now() - began) : null;
}"""
# Presses Play before any frame has been fetched, and counts the steps that are painted until the last.
TRAIN = """async () => {
    const stage = document.querySelector("[data-stage]");
    const last = stage.dataset.step;
    const began = performance.now();
    const seen = new Set();
    stage.querySelectorAll(".bh-transport button")[2].click();
    while (!seen.size || stage.dataset.step !== last) {
        await new Promise(requestAnimationFrame);
        if (stage.dataset.step !== last) seen.add(stage.dataset.step);
    }
    return (1000 * (seen.size + 1)) / (performance.now() - began);
}"""


def timed(visit, move):
    visit.page.evaluate(WATCH)
    move()
    took = visit.page.evaluate("window.took")
    visit.settle()
    return took


def moves(visit, key=None):
    """Changes of one control, each to a value not seen before: the first slider's, or else another control's."""
    page = visit.page
    own = page.locator(".bh-aside > :last-child, .stMain:not(:has(.bh))")  # the lab's controls, or the usual page
    slider = visit.slider(key) if key else own.get_by_role("slider").first
    if slider.count():
        low, high, now, step = slider.evaluate("s => [s.min, s.max, s.value, s.step].map(Number)")
        arrow, room = (
            ("ArrowRight", high - now) if high - now >= min(MOVES * step, now - low) else ("ArrowLeft", now - low)
        )
        return [lambda: slider.press(arrow)] * min(MOVES, round(room / step))
    if (toggle := own.get_by_role("checkbox").first).count():
        return [toggle.click]
    if (box := own.get_by_role("combobox").last).count():
        others = box.locator("option:not(:checked)").all_inner_texts()
        return [partial(box.select_option, label=name) for name in others[-MOVES:]]
    tabs = page.locator(".bh-views")
    return [
        tabs.get_by_text(name, exact=True).click for name in tabs.get_by_role("tab", selected=False).all_inner_texts()
    ]


def repaint(visit, key=None):
    times = [took for move in moves(visit, key) if (took := timed(visit, move))]
    return median(times) if times else float("nan")


def races(browser, url):
    """Returns the usual SVM page's time, which the other labs are held to."""
    print(
        "\nThe same picture at 500 rows\n\n| Lab | Ours (ms) | The usual way (ms) | Times sooner |\n|---|--:|--:|--:|"
    )
    usual = {}
    with serving(streamlit(USUAL, port := free_port()), port):
        for key, (settings, control) in RACES.items():
            topic, lab = key.split("/")
            ours, theirs = Visit(browser, url), Visit(browser, f"http://127.0.0.1:{port}")
            ours.open(f"/{topic}?lab={lab}&data=moons&n=500&holdout=0&{settings}")
            mine = repaint(ours, control)
            theirs.open(f"/?lab={lab}&{settings}")
            theirs.page.wait_for_selector(".contourlayer path")
            usual[key] = repaint(theirs)
            print(f"| {key} | {mine:.0f} | {usual[key]:.0f} | {usual[key] / mine:.1f} |", flush=True)
            ours.context.close(), theirs.context.close()
    return usual["svm/kernels"]


def every(browser, url, names, usual):
    print("\n| Lab | Default data (ms) | 100,000 rows (ms) | Steps a second, 500 rows |\n|---|--:|--:|--:|")
    small, large, rows = Visit(browser, url), Visit(browser, url), []
    large.open("/svm")
    large.upload("large.csv", large_table(100_000).to_csv(index=False).encode())
    for key, lab in every_lab().items():
        if names and lab.id not in names:
            continue
        address = "/" + key.replace("/", "?lab=")
        small.open(address)
        quick = repaint(small)
        small.open(address + "&n=500")
        rate = small.page.evaluate(PLAY)
        large.follow(address)
        rows.append((key, quick, repaint(large), rate))
        print(f"| {key} | {quick:.0f} | {rows[-1][2]:.0f} | {f'{rate:.0f}' if rate else 'one step'} |", flush=True)
    for title, late in (
        ("Later than the usual SVM page on default data", [key for key, quick, _, _ in rows if not quick < usual]),
        ("Later than three times that on the large table", [key for key, _, big, _ in rows if not big < 3 * usual]),
        ("Under 20 steps a second", [key for key, _, _, rate in rows if rate and rate < 20]),
    ):
        print(f"\n{title}: {', '.join(late) or 'none'}.")


def training(browser, url):
    print("\n| A network in training | Steps painted a second |\n|---|--:|")
    for name, query in (("6 units, 200 rows", ""), ("2 layers of 8, 500 rows", "&n=500&units=8&layers=2")):
        visit = Visit(browser, url)
        visit.open(f"/networks?lab=backprop&mode=train&data=circles{query}")
        print(f"| {name} | {visit.page.evaluate(TRAIN):.0f} |", flush=True)
        visit.context.close()


def start_up(browser):
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode, as the peer's libraries do

    def first_picture(command, address, picture):
        port, context = free_port(), browser.new_context(viewport={"width": 1366, "height": 768})
        page, began = context.new_page(), time.perf_counter()
        with serving(command(port), port):
            page.goto(f"http://127.0.0.1:{port}{address}", wait_until="commit")
            page.wait_for_function(picture)
            took = time.perf_counter() - began
        context.close()
        return took

    def byhand(port):
        return [str(Path(sys.executable).with_name("byhand")), "--no-browser", f"--port={port}"]

    starts = {
        "One Plotly chart in Streamlit": (
            lambda port: streamlit(USUAL, port),
            "/?lab=line",
            "document.querySelector('.scatterlayer path')",
        ),
        "`byhand`, to the map": (byhand, "/", "document.querySelector('.stMain img')?.naturalWidth"),
        "`byhand`, to a lab": (byhand, "/svm", "document.querySelector('[data-step]')"),
    }
    rounds = [[first_picture(*start) for start in starts.values()] for _ in range(7)]
    times = [median(column) for column in zip(*rounds, strict=True)]
    print("\n| From the command to the first picture | Seconds | Ratio |\n|---|--:|--:|")
    for name, took in zip(starts, times, strict=True):
        print(f"| {name} | {took:.2f} | {took / times[0]:.2f} |")


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labs", nargs="*")
    parser.add_argument("--only", choices=["races", "labs", "start"])
    given = parser.parse_args(arguments)
    with chromium() as browser:
        if given.only != "start":
            with app() as url:
                usual = races(browser, url)
                if given.only != "races":
                    every(browser, url, given.labs, usual)
                    training(browser, url)
        if given.only in (None, "start"):
            start_up(browser)


if __name__ == "__main__":
    main()
