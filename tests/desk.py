"""A visitor with no browser: they act through the page's own fields, and their messages go through JSON."""

import json
import logging

from byhand.i18n import speaking
from byhand.lab import address
from byhand.lab.wire import dumps
from byhand.stage import choices, labs, messages
from byhand.stage.downloads import download, for_class
from byhand.stage.page import assignment, data, notices, page_of, solve, table
from byhand.stage.show import show_of
from byhand.stage.visit import Visit
from tests.support import told


class Faults(logging.Handler):
    def emit(self, record):
        raise record.exc_info[1]


def flattened(fields):
    for field in fields:
        yield field
        yield from flattened(field.get("fields", ()))


class Desk:
    def __init__(self, link="/svm", visit=None):
        self.visit = visit or Visit()
        if link:
            self.arrive(link)

    @property
    def state(self):
        return self.visit.state

    @property
    def lab(self):
        return labs.open_lab(self.state)

    @property
    def run(self):
        with speaking(self.state.language):
            page_of(self.state)  # which works the run out, in the visitor's language
            return labs.run_of(self.state, self.lab)

    @property
    def page(self):
        return json.loads(dumps(self._raising(page_of, self.state)))

    @property
    def fields(self):
        if self.lab:
            return list(flattened(field for region in self.page["regions"].values() for field in region))
        state = self.state
        with speaking(state.language):
            if state.page == "solve":
                made = (self._raising(part, state) for part in (solve.method_list, solve.form))
                return list(flattened(field for part in made for field in part))
            if state.page == "assignments":
                made = (self._raising(part, state) for part in (assignment.form, assignment.preview))
                return list(flattened(field for part in made for field in part))
            chosen = choices.chosen_table(state)
            side = [*data.for_table(state, chosen, holdout=True), *table.file_options(state, chosen)]
            body = [*notices.complaints(state), *notices.questions(state, 9), *table.columns_and_cells(state, chosen)]
        return list(flattened([*side, *table.retry(state), *body]))

    @property
    def text(self):
        return " ".join(field["label"] for field in self.fields if field["kind"] == "note")

    @property
    def address(self):
        return {key: values[-1] for key, values in address.decoded(self.page["address"]).items()}

    @property
    def link(self):
        page = self.page
        step = "" if not page["scene"] or page["scene"]["sweep"] else f"&step={page['scene']['step']}"
        return f"/{page['path']}?{page['address']}{step}"

    @property
    def told(self):
        """The sentence and the numbers on show."""
        step = self.page["scene"]["step"]
        with speaking(self.state.language):
            return told(show_of(self.state, self.lab).scene.frame(step))

    def send(self, kind, /, **fields):
        self.say({"type": kind, **fields})

    def to_lab(self, kind, /, **fields):
        self.send(kind, lab=self.page["lab"], **fields)

    def say(self, message):
        self._raising(self.visit.handle, messages.from_json(json.loads(json.dumps(message))))

    def arrive(self, link, stamp=""):
        path, _, query = link.removeprefix("/").partition("?")
        self.send("arrive", path=path, query=query, stamp=stamp)

    def upload(self, name, content, purpose="open"):
        raw = content.encode() if isinstance(content, str) else content
        self._raising(self.visit.handle, messages.from_file(purpose, name, raw))

    def field(self, name):
        return next(field for field in self.fields if name in (field.get("name"), field.get("label")))

    def enter(self, name, text):
        self.say(self.field(name)["send"] | {"text": text})

    def press(self, label):
        self.say(
            next(f for f in self.fields if f["kind"] == "button" and label in (f["label"], f.get("title")))["send"]
        )

    def step_to(self, step):
        scene = self.page["scene"]
        if sweep := scene["sweep"]:
            self.to_lab(
                "step", cue=scene["view"], settings=sweep["holding"] | {sweep["control"]: sweep["values"][str(step)]}
            )
        else:
            self.to_lab("step", cue=scene["view"], step=None if step == scene["opening"] else step)

    def download(self, kind):
        return download(self.state, kind)[1]

    def make(self, name):
        """One of an assignment's files."""
        return list(for_class(self.state, name))[-1]

    @staticmethod
    def _raising(call, *arguments):
        """A fault of ours would be logged and apologised for."""
        logging.getLogger("byhand").addHandler(faults := Faults())
        try:
            return call(*arguments)
        finally:
            logging.getLogger("byhand").removeHandler(faults)
