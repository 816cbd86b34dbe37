"""Random sequences of whatever the page offers, with the rules of state as invariants. BYHAND_WALKS lengthens it."""

import os
from dataclasses import replace

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from byhand.homework.methods import offers
from byhand.lab import address
from byhand.pages import every_lab
from byhand.stage.fits import Fits
from byhand.stage.show import show_of
from tests import files
from tests.desk import Desk

FILES = {"a.csv": files.A, "b.csv": files.B, "c.csv": files.SEMICOLONS, "xy.csv": files.XY, "w.xlsx": files.workbook()}
TEXTS = ["2", "0.5", "1/4", "6, 8", "5 8\n8 7", "oops", "", "1 2\n3 x"]
BOXES = ("text", "lines", "slider", "case")
GIVENS = ["P(1,1) Q(2,3) R(5,5)\nk = 2", "x: 1 2 3 4\ny: 1 1 0 0", "a b c y\n1 2 u A\n2 1 v B\n3 3 u C", "(1,", ""]
anything = st.integers(0, 10**6)
labs_by_key = st.sampled_from(sorted(every_lab()))


def one_of(items, number):
    items = list(items)
    return items[number % len(items)] if items else None


def chosen_by_hand(state):
    """All that the visitor has chosen, by name. Where they are, and what the page last said, are no choices."""
    named = {name: getattr(state, name) for name in ("upload", "followed", "choices", "points", "draft", "compared")}
    for method, sheet in state.solving.sheets.items():
        named |= {(method, "text"): not sheet.lender and sheet.text, (method, "replies"): sheet.replies}
    for key, lab in state.labs.items():
        named |= {(key, "control", name): entry for name, entry in lab.entries.items()}
        named |= {(key, name): getattr(lab, name) for name in ("steps", "own", "upload", "pinned", "quiz")}
    return {name: value for name, value in (named | dict(state.mistyped)).items() if value}


class Visitor(RuleBasedStateMachine):
    @initialize(key=labs_by_key)
    def begin(self, key):
        self.desk = Desk("/" + key.replace("/", "?lab="))
        self.history = []

    def changes(self, act):
        before = chosen_by_hand(self.desk.state)
        act()
        after = chosen_by_hand(self.desk.state)
        return {name for name in before | after if before.get(name) != after.get(name)}

    def in_a_lab(self):
        return self.desk.lab is not None

    def with_a_scene(self):
        return self.in_a_lab() and self.desk.page["scene"]

    def leave(self):
        if self.in_a_lab():
            self.history.append((self.desk.link, self.desk.page["stamp"]))

    @rule(name=st.sampled_from(sorted(FILES)))
    def upload(self, name):
        changed = self.changes(lambda: self.desk.upload(name, FILES[name]))
        assert self.desk.state.upload.name == name
        assert not any("control" in change for change in changed if isinstance(change, tuple))
        if self.in_a_lab() and self.desk.run.needs:
            assert self.desk.field("data")["value"] == "upload"

    @rule()
    def upload_what_cannot_be_read(self):
        assert not self.changes(lambda: self.desk.upload("bad.csv", b"\x00\x01"))
        assert "bad.csv" in self.desk.state.notices[0]

    @rule(key=labs_by_key)
    def open_a_lab(self, key):
        self.leave()
        assert not self.changes(lambda: self.desk.send("open-lab", lab=key))

    @rule()
    def go_to_the_data_page(self):
        self.leave()
        assert not self.changes(lambda: self.desk.arrive("/data"))

    @rule(method=st.sampled_from(sorted(offers())), text=st.none() | st.sampled_from(GIVENS))
    def solve_an_exercise(self, method, text):
        self.leave()
        typed = chosen_by_hand(self.desk.state).get((method, "text"))
        changed = self.changes(lambda: self.desk.arrive(f"/solve?method={method}"))
        assert changed <= (set() if typed else {(method, "replies")})
        if box := next((field for field in self.desk.fields if field["id"] == "givens" and "send" in field), None):
            assert box["value"] == typed or not typed
            if text is not None:
                assert all(change[0] == method for change in self.changes(lambda: self.desk.enter("givens", text)))
                assert self.desk.field("givens")["value"] == text

    @precondition(lambda self: self.history)
    @rule()
    def go_back(self):
        link, stamp = self.history.pop()
        assert not self.changes(lambda: self.desk.arrive(link, stamp))
        assert f"lab={self.desk.lab.id}&" in link

    @precondition(in_a_lab)
    @rule()
    def reload(self):
        link, language = self.desk.link, self.desk.state.language
        self.desk.visit.rest()
        assert not self.changes(lambda: self.desk.arrive(link, self.desk.page["stamp"]))
        assert (self.desk.link, self.desk.state.language) == (link, language)

    @rule(language=st.sampled_from(["en", "zh"]))
    def change_language(self, language):
        assert not self.changes(lambda: self.desk.send("speak", language=language))

    @rule(number=anything)
    def press(self, number):
        button = one_of((f for f in self.desk.fields if f["kind"] == "button" and "send" in f), number)
        kind, lab = button["send"]["type"], self.desk.lab
        upload = self.desk.state.upload
        changed = self.changes(lambda: self.desk.say(button["send"]))
        if kind == "open-in-lab":
            assert upload is None or upload.is_exercise or self.desk.state.upload is upload
        if kind in ("try-preset", "open-view", "use-my-table"):
            assert all(change == "points" or change[0] == lab.id for change in changed)

    @precondition(in_a_lab)
    @rule(number=anything)
    def try_a_preset(self, number):
        self.desk.to_lab("try-preset", index=number % len(self.desk.lab.tries))
        if self.desk.state.upload and self.desk.run.needs:
            assert {"back", "mine"} <= {field["id"] for field in self.desk.fields}

    @rule(number=anything, text=st.sampled_from(TEXTS))
    def type_in_a_box(self, number, text):
        if not (box := one_of((f for f in self.desk.fields if f["kind"] in BOXES), number)):
            return
        self.set_and_check(box, text)
        same = (f for f in self.desk.fields if f.get("send") == box["send"])
        if (now := next(same, None)) and (box["send"]["type"] == "enter" or "fault" in now):
            assert now["value"] == text or (self.desk.page["scene"] and not text) or self.is_overruled(box)

    def is_overruled(self, box):
        return self.with_a_scene() and box["name"] in show_of(self.desk.state, self.desk.lab).scene.in_effect

    @rule(number=anything, option=anything)
    def select(self, number, option):
        if not (box := one_of((f for f in self.desk.fields if f["kind"] == "select"), number)):
            return
        value = one_of(box["options"], option)[0]
        self.set_and_check(box, value)
        now = next((f for f in self.desk.fields if f.get("send") == box["send"]), None)
        if now and value and not self.desk.state.notices and box["name"] != "drawn" and not self.is_overruled(box):
            assert now["value"] == value, box["name"]

    def set_and_check(self, box, text):
        lab = self.desk.lab
        changed = self.changes(lambda: self.desk.say(box["send"] | {"text": text}))
        if box["send"]["type"] == "enter":
            control = lab.control(box["name"])
            names = (control.name, *control.clears)
            allowed = {key for name in names for key in ((lab.id, "control", name), (lab.id, name))}
            assert changed <= allowed | ({(lab.id, "steps")} if control.rewinds else set())
        elif box["send"]["type"] in ("reply-to", "use-column", "choose", "follow", "set-cell", "set-type", "read-as"):
            assert not any("control" in change for change in changed if isinstance(change, tuple))

    @rule(number=anything, on=st.sampled_from([True, False, "only", "all"]))
    def tick(self, number, on):
        if box := one_of((f for f in self.desk.fields if f["id"] == "columns" and f["kind"] == "checks"), 0):
            option = one_of(box["options"], number)[0]
            self.desk.say(box["send"] | {"option": option, "on": on})
            if isinstance(on, bool) and not self.desk.state.notices and not self.in_a_lab():
                assert set(self.desk.field("columns")["value"]) ^ set(box["value"]) <= {option}

    @precondition(with_a_scene)
    @rule(number=anything)
    def step(self, number):
        scene = self.desk.page["scene"]
        self.desk.step_to(step := one_of(scene["steps"], number))
        if sweep := scene["sweep"]:
            assert self.desk.field(sweep["control"])["value"] == sweep["values"][str(step)]
        else:
            assert self.desk.page["scene"]["step"] == step

    @precondition(lambda self: self.with_a_scene() and self.desk.run.problem.editable)
    @rule(kind=st.sampled_from(["add", "move", "remove"]), reset=st.booleans())
    def edit_points_and_undo(self, kind, reset):
        problem, edits = self.desk.run.problem, self.desk.run.setup.edits
        at = problem.bounds[:-1].mean(axis=1).round(2).tolist()
        edit = {"kind": kind, "rows": [] if kind == "add" else problem.rows[:1].tolist(), "at": at}
        assert self.changes(lambda: self.desk.to_lab("edit-points", **edit)) == {"points"}
        assert self.desk.run.setup.edits[:-1] == edits
        if reset:
            edits = self.desk.run.setup.edits
            self.desk.to_lab("reset-points")
            self.desk.to_lab("undo-points")
            assert self.desk.run.setup.edits == edits

    @precondition(with_a_scene)
    @rule(on=st.booleans())
    def pin(self, on):
        assert self.changes(lambda: self.desk.to_lab("pin", on=on)) <= {(self.desk.lab.id, "pinned")}

    @precondition(with_a_scene)
    @rule()
    def save_and_open_elsewhere(self):
        other = Desk()
        other.send("speak", language=self.desk.state.language)
        other.upload("saved.json", self.desk.download("json"))
        assert not other.state.notices and other.told == self.desk.told
        assert bool(other.page["scene"]["pinned"]) == bool(self.desk.page["scene"]["pinned"])

    @precondition(lambda self: self.with_a_scene() and not self.desk.page["scene"]["private"])
    @rule()
    def open_the_link_elsewhere(self):
        other = Desk(self.desk.link)
        assert other.told == self.desk.told and other.link == self.desk.link

    @invariant()
    def every_box_shows_what_is_in_use(self):
        if not self.with_a_scene():
            return
        desk, query = self.desk, address.decoded(self.desk.page["address"])
        for field in desk.fields:
            name, kind = field.get("name"), field.get("send", {}).get("type")
            if kind == "choose" and name in query and "fault" not in field:
                assert field["value"] in query[name] or name == "pair", (name, field["value"], query[name])
            if kind == "enter" and "fault" not in field and not self.is_overruled(field):
                control = desk.lab.control(name)
                in_use = desk.run.settings[name]
                assert in_use is None or control.parse(field["value"]) == in_use, name

    @invariant()
    def the_page_is_a_function_of_the_state(self):
        desk, before = self.desk, self.desk.state
        afresh = Desk(None, desk.visit.copy())
        assert afresh.fields == desk.fields and desk.state is before
        assert afresh.state == replace(before, fits=Fits())
        if self.with_a_scene():
            assert afresh.told == desk.told and afresh.run.setup == desk.run.setup


TestVisitor = Visitor.TestCase
TestVisitor.settings = settings(
    max_examples=25 * int(os.environ.get("BYHAND_WALKS", 1)),
    stateful_step_count=25,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=list(HealthCheck),
)
