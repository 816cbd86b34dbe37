"""Every view on the tables of `tests.large`, opened as a visitor would open it."""

import time
from typing import NamedTuple

from byhand.compare import traps
from byhand.compare.comparison import Comparison
from byhand.compare.metrics import METRICS
from byhand.compare.study import Study
from byhand.i18n import say
from byhand.lab import Count, DataChoice
from byhand.lab.choice import UPLOAD
from byhand.lab.wire import dumps
from byhand.pages import TOPICS
from byhand.stage.show import show_of
from byhand.stage.state import State
from byhand.stage.uploads import Upload
from byhand.stage.visit import Visit
from tests.desk import Desk


class Opened(NamedTuple):
    refusal: str
    seconds: float  # of the processor, to the first picture and the code under it
    frame: float = 0  # the same, for a further step
    size: int = 0  # of the page and the code, in bytes


def links(topic, lab):
    """(view, description, link) for each task of each view that takes a table, and with its counts at the top."""
    for view in (view for view in lab.views if view.needs):
        name, link = f"{lab.id}/{view.id}".rstrip("/"), f"/{topic.path}?lab={lab.id}&data={UPLOAD}"
        link += f"&mode={view.id}" if view.id else ""
        tops = "".join(f"&{control.name}={control.high}" for control in view.controls if isinstance(control, Count))
        for task in ("classification", "regression") if view.needs.task == "either" else ("",):
            asked = link + (f"&task={task}" if task else "")
            yield view, f"{name} {task}".strip(), asked
            if tops:
                yield view, f"{name} {task}".strip() + ", at the top", asked + tops


def _visit_with(table):
    return Visit(State(upload=Upload("large.csv", table), followed=UPLOAD))


def _ticked(table):
    """A column of very many levels is taken for free text, and is a feature only if the visitor says so."""
    names = [name for name in table.columns if name not in ("y", "label")]
    return "".join(f"&columns={name}" for name in names) if "t0" in names else ""


def compared(table, task):
    """Each model's seconds or refusal, after all that the page works out."""
    target = {"classification": "label", "regression": "y"}.get(task, "")
    columns = tuple(name for name in table.columns if name not in ("y", "label"))
    choice = DataChoice(UPLOAD, columns=columns, missing="fill").with_target(task, target)
    comparison, outcomes = Comparison(Study.of(table, choice, 5)), {}
    for entrant in comparison.waiting:
        start = time.process_time()
        comparison.work_out(entrant)
        outcomes[entrant.id] = time.process_time() - start
    start = time.process_time()
    assert len(comparison.table(next(iter(METRICS.get(task, [""]))), as_text=True))
    outcomes["table"] = time.process_time() - start
    traps.in_the_data(comparison.study)
    traps.in_the_results(comparison)
    outcomes["traps"] = time.process_time() - start - outcomes["table"]
    return outcomes | {name: say(error) for name, error in comparison.refusals.items()}


def opened(table, link):
    start = time.process_time()
    desk = Desk(link + _ticked(table), _visit_with(table))
    page = desk.page
    assert desk.run.is_on_upload or desk.run.needs is None
    if refusals := [field["label"] for field in page["regions"]["head"] if field["id"] == "refusal"]:
        return Opened(refusals[0], time.process_time() - start)
    size = len(dumps(page)) + len(desk.run.script())
    seconds, show = time.process_time() - start, show_of(desk.state, desk.lab)
    steps = show.scene.playlist
    later = list(show.lines({steps[0], steps[len(steps) // 2], steps[-1]}))
    return Opened("", seconds, (time.process_time() - start - seconds) / len(later), size)


def warm():
    """Modules are imported once for all visitors."""
    for topic in TOPICS:
        for lab in topic.labs.values():
            assert Desk(f"/{topic.path}?lab={lab.id}").page["scene"]
