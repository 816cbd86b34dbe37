"""Every interaction of every view, against the usual SVM page: `python -m benchmarks.interactions [lab ...]`."""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from byhand.pages import every_lab
from tests.driver import Visit, app, chromium
from tests.jupyter import Reader, jupyterlab, write_notebook

from .pages import races

HANDS = f"stage => {{ {Path(__file__).with_name('hands.js').read_text('utf-8')}\nstage.hands = handsOn(stage); }}"
IN_A_VIEW = ("opened number", "slider", "switch", "choice", "dropped point")
DRAGGED = ("regression/fit", "svm/margins", "trees/grow", "clustering/kmeans", "bayes-knn/knn")
IN_A_NOTEBOOK = ("fit", "margins", "grow", "forest", "kmeans", "knn")


class Time(NamedTuple):
    ms: float
    kind: str
    where: str


def call(stage, action, argument=None):
    stage.evaluate(HANDS)
    return stage.evaluate("(stage, [action, argument]) => stage.hands[action](argument)", [action, argument])


def in_view(stage, place):
    return [Time(ms, kind, f"{place} {name}") for kind in IN_A_VIEW for name, ms in call(stage, kind)]


def in_lab(stage, lab):
    """Each view is opened by its tab, and the first of them last."""
    times = []
    for view in (*lab.views[1:], lab.views[0]):
        if len(lab.views) > 1:
            times.append(Time(call(stage, "press", view.title), "view tab", f"{lab.id}/{view.id}"))
        times += in_view(stage, f"{lab.id}/{view.id}")
    return times


def in_the_app(browser, url, wanted):
    times = []
    for key, lab in every_lab().items():
        if not wanted or lab.id in wanted:
            visit = Visit(browser, url)
            visit.open("/" + key.replace("/", "?lab="))
            times += in_lab(visit.stage, lab)
            times += [Time(call(visit.stage, "press", t.label), "preset", f"{lab.id}: {t.label}") for t in lab.tries]
            assert not visit.errors, visit.errors
            visit.context.close()
            print(f"{key}: {len(times)} so far", file=sys.stderr, flush=True)
    return times


def in_a_notebook(browser):
    with tempfile.TemporaryDirectory() as folder, jupyterlab(Path(folder)) as url:
        write_notebook(Path(folder) / "labs.ipynb", *(f"import byhand\nbyhand.work({lab!r})" for lab in IN_A_NOTEBOOK))
        reader = Reader(browser, url, "labs.ipynb")
        return [one for index, lab in enumerate(IN_A_NOTEBOOK) for one in in_view(reader.lab(index), lab)]


def report(title, times, usual, slowest):
    print(f"\n| {title} | Count | Median (ms) | Times sooner | 95% (ms) | Slowest (ms) | Times sooner |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for kind in (*dict.fromkeys(one.kind for one in times), "all"):
        ms = [one.ms for one in times if kind in (one.kind, "all")]
        middle, high, worst = np.percentile(ms, [50, 95, 100])
        figures = f"{middle:.0f} | {usual / middle:.1f} | {high:.0f} | {worst:.0f} | {usual / worst:.1f}"
        print(f"| {kind} | {len(ms)} | {figures} |")
    print(f"\n{np.mean([3 * one.ms <= usual for one in times]):.0%} are at least 3 times sooner. The slowest:\n")
    for one in sorted(times, reverse=True)[:slowest]:
        print(f"- {one.ms:.0f} ms: {one.kind}, {one.where}", flush=True)


def dragging(browser, url):
    print("\n| Pictures a second in a drag, 500 rows | A point | A handle or probe |\n|---|--:|--:|")
    for key in DRAGGED:
        visit = Visit(browser, url)
        visit.open("/" + key.replace("/", "?lab=") + "&n=500&holdout=0")
        rates = (call(visit.stage, "drag", is_handle) for is_handle in (False, True))
        print(f"| {key} |", " | ".join("none" if rate is None else f"{rate:.0f}" for rate in rates), "|", flush=True)
        visit.context.close()


def fetching(browser, url):
    """As the browser counts it: headers too, and packed."""
    visit, sizes = Visit(browser, url), []
    network = visit.context.new_cdp_session(visit.page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    for which in ("A first", "A second"):
        visit.open("/svm?lab=margins")
        visit.page.wait_for_load_state("networkidle")
        print(f"\n{which} visit fetches {sum(sizes) / 1e6:.2f} MB.")
        visit.page.goto("about:blank")
        sizes.clear()
    visit.context.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labs", nargs="*")
    parser.add_argument("--slowest", type=int, default=5, help="how many to name")
    given = parser.parse_args()
    with chromium() as browser:
        with app() as url:
            usual = races(browser, url)
            fetching(browser, url)
            dragging(browser, url)
            report("In the app", in_the_app(browser, url, given.labs), usual, given.slowest)
        if not given.labs:
            report("In a notebook", in_a_notebook(browser), usual, given.slowest)


if __name__ == "__main__":
    main()
