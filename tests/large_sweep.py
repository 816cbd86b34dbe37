"""Every view, and Compare, on the tables of `tests.large`, under its caps on time and memory.

`python -m tests.large_sweep [topic, lab, compare or shape ...]`. Each is opened as a visitor would open it.
"""

import sys
import time
from functools import partial
from typing import NamedTuple

from byhand.compare import traps
from byhand.compare.comparison import Comparison
from byhand.compare.metrics import METRICS
from byhand.compare.study import Study
from byhand.lab import Count, DataChoice
from byhand.lab.choice import UPLOAD
from byhand.lab.run import USER_ERRORS
from byhand.lab.wire import dumps
from byhand.pages import TOPICS
from byhand.stage.show import show_of
from byhand.stage.state import State
from byhand.stage.uploads import Upload
from byhand.stage.visit import Visit
from tests import large
from tests.desk import Desk
from tests.refusals import Case, Tally


class Opened(NamedTuple):
    refusal: str | None  # its template
    seconds: float  # of the processor, to the first picture and the code under it
    frame: float = 0  # the same, for a further step
    size: int = 0  # of the page and the code, in bytes


def links(topic, lab):
    """(view, description, link) for each task of each view that takes a table, and with its counts at the top."""
    for view in (view for view in lab.views if view.needs):
        link = f"/{topic.path}?lab={lab.id}&data={UPLOAD}" + (f"&mode={view.id}" if view.id else "")
        tops = "".join(f"&{control.name}={control.high}" for control in view.controls if isinstance(control, Count))
        for task in ("classification", "regression") if view.needs.task == "either" else ("",):
            description, asked = (f", {task}", f"{link}&task={task}") if task else ("", link)
            yield view, description, asked
            if tops:
                yield view, f"{description}, at the top", asked + tops


def _visit_with(table):
    return Visit(State(upload=Upload("large.csv", table), followed=UPLOAD))


def _ticked(table):
    """A column of very many levels is taken for free text, and is a feature only if the visitor says so."""
    names = [name for name in table.columns if name not in ("y", "label")]
    return "".join(f"&columns={name}" for name in names) if "t0" in names else ""


def compared(table, task):
    """The models that are left out, after all that the page works out."""
    target = {"classification": "label", "regression": "y"}.get(task, "")
    columns = tuple(name for name in table.columns if name not in ("y", "label"))
    choice = DataChoice(UPLOAD, columns=columns, missing="fill").with_target(task, target)
    comparison = Comparison(Study.of(table, choice, 5))
    for entrant in comparison.waiting:
        comparison.work_out(entrant)
    assert len(comparison.table(next(iter(METRICS.get(task, [""]))), as_text=True)) > 1
    traps.in_the_data(comparison.study)
    traps.in_the_results(comparison)
    return f"Compare leaves out: {', '.join(comparison.refusals)}" if comparison.refusals else None


def opened(table, link):
    start = time.process_time()
    desk = Desk(link + _ticked(table), _visit_with(table))
    page = desk.page
    assert desk.run.is_on_upload or desk.run.needs is None
    try:
        size = len(dumps(page)) + len(desk.run.script())
    except USER_ERRORS as error:
        return Opened(error.template, time.process_time() - start)
    assert page["scene"]
    seconds, show = time.process_time() - start, show_of(desk.state, desk.lab)
    steps = show.scene.playlist
    later = list(show.lines({steps[0], steps[len(steps) // 2], steps[-1]}))
    return Opened(None, seconds, (time.process_time() - start - seconds) / len(later), size)


def warm():
    """Modules are imported once for all visitors."""
    for topic in TOPICS:
        for lab in topic.labs.values():
            assert Desk(f"/{topic.path}?lab={lab.id}").page["scene"]


def view_within_caps(table, link):
    cost = large.measured(partial(opened, table, link), large.VIEW_SECONDS)
    spent = cost.value._asdict() | {"megabytes": cost.megabytes, "deaf": cost.deaf}
    large.check_caps(spent, seconds=large.VIEW_SECONDS, frame=large.FRAME_SECONDS, size=large.PAGE_BYTES)
    return cost.value.refusal


def compare_within_caps(table, task):
    cost = large.measured(partial(compared, table, task), large.COMPARE_SECONDS)
    large.check_caps(cost._asdict(), seconds=large.COMPARE_SECONDS)
    return cost.value


def main(names):
    shapes = [name for name in names if name in large.SHAPES]
    tally = Tally([name for name in names if name not in shapes])
    warm()
    for shape in shapes or large.SHAPES:
        table = large.large_table(shape)
        is_corpus = "text" in table.columns
        for topic, lab in tally.labs:
            for view, description, link in links(topic, lab):
                case = Case(f"{lab.id}/{view.id}".rstrip("/"), shape + description)
                if view.needs.text != "none" or not is_corpus:
                    tally.note(case, partial(view_within_caps, table, link))
        if not is_corpus and (not tally.wanted or "compare" in tally.wanted):
            for task in ("classification", "regression", "none"):
                tally.note(Case("compare", f"{shape}, {task}"), partial(compare_within_caps, table, task))
        large.large_table.cache_clear()
    return tally.finish()


if __name__ == "__main__":
    sys.exit(bool(main(sys.argv[1:])))
