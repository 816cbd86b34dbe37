"""How soon a number opens and a 20-row solution is ready, in Chromium: `python -m benchmarks.solution [lab ...]`."""

import argparse
from contextlib import suppress

from byhand.data.datasets import datasets
from byhand.lab import DataChoice, address
from byhand.lab.run import USER_ERRORS, Run, Setup
from byhand.pages import every_lab
from tests.driver import Visit, app, chromium

ROWS = 20

# The clock starts at the click, and stops after the first frame that has the result.
CLICK = """async (target, wanted) => {
    const frame = () => new Promise(requestAnimationFrame);
    const began = performance.now();
    target.dispatchEvent(new MouseEvent("click", { bubbles: true }));
    do await frame(); while (!document.querySelector(wanted) && performance.now() - began < 20000);
    await new Promise((done) => setTimeout(done));
    return performance.now() - began;
}"""


def on_twenty_rows(lab, view):
    """A view on the first generated table that it takes, or else on its own example."""
    values = ({"mode": view.id} if view.id else {}) | dict(view.methods[0].settings)
    example = Run(Setup(lab, values))
    if not example.needs:
        return example
    for name in (example.wish.data, *datasets()):
        if datasets()[name].generate and example.needs.tasks_for(datasets()[name]):
            run = Run(Setup(lab, values, DataChoice(name, n=ROWS, holdout=0.0)))
            with suppress(*USER_ERRORS):
                if run.scene.frame(run.scene.opening).worked:  # a hard margin has none on classes that overlap
                    return run
    return example


def links(wanted):
    """Of each view that solves a kind of exercise, with its name and its rows."""
    for key, lab in every_lab().items():
        for view in lab.views:
            if view.methods and (not wanted or lab.id in wanted):
                run = on_twenty_rows(lab, view)
                link = f"/{key.partition('/')[0]}?{address.encoded(address.write(run))}"
                yield f"{lab.id} {view.id}".strip(), len(run.problem.y), link


def opening(visit, holder):
    """The slowest of the first, the middle and the last number."""
    numbers, times = visit.page.locator(f"{holder} [data-at]"), []
    for place in {0, numbers.count() // 2, numbers.count() - 1} if numbers.count() else ():
        times.append(numbers.nth(place).evaluate(CLICK, ".bh-trail:popover-open"))
        visit.page.keyboard.press("Escape")
    return max(times, default=float("nan"))


def measured(visit, link):
    visit.open("/data")  # which drops the fits
    visit.open(link)
    in_the_lab = opening(visit, ".bh-worked")
    ready = visit.page.get_by_role("button", name="Solution", exact=True).evaluate(CLICK, ".bh-solution section")
    visit.settle()
    found = ready, in_the_lab, opening(visit, ".bh-solution article"), visit.page.locator("article .bh-line").count()
    visit.page.get_by_role("button", name="Back to the picture").click()
    visit.settle()  # or the next page would make its solution before the clock starts
    return found


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labs", nargs="*")
    wanted = parser.parse_args().labs
    print("| View | Rows | Solution ready, ms | A number opens in the lab, ms | In the solution, ms | Lines |")
    print("|---|--:|--:|--:|--:|--:|")
    with app() as url, chromium() as browser:
        visit = Visit(browser, url)
        for name, rows, link in links(wanted):
            print(f"| {name} | {rows} |", " | ".join(f"{one:.0f}" for one in measured(visit, link)), "|", flush=True)


if __name__ == "__main__":
    main()
