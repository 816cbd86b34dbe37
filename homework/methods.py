"""The methods that an exercise can be solved by: those that views declare, and a plain one for every other view."""

from dataclasses import dataclass
from functools import cache

from byhand.i18n import N_, _
from byhand.lab import Case, Choice, Control, Lab, Method, Needs, Number, Point, Position, Switch, View
from byhand.pages import TOPICS, Topic, every_lab

_EXAMPLE_ROWS = (
    # x1, x2, a number to predict, a class
    (1, 2, 3, "A"), (2, 1, 3, "A"), (3, 4, 7, "A"), (4, 2, 5, "A"), (5, 6, 10, "B"), (6, 1, 8, "A"),
    (7, 5, 13, "B"), (8, 3, 11, "A"), (9, 7, 15, "B"), (10, 4, 15, "B"), (11, 8, 19, "B"), (12, 6, 17, "B"),
)  # fmt: skip
_EXAMPLE_MESSAGES = "text, class\nwin money now, spam\nwin a prize, spam\nlunch at noon, ham\nsee you at lunch, ham"


@dataclass(frozen=True, eq=False)
class Offer:
    """A method, with the view that works it."""

    lab: Lab
    view: View
    method: Method

    @property
    def is_plain(self) -> bool:
        return self.method not in self.view.methods

    @property
    def title(self) -> str:
        if self.is_plain and self.view.title:
            return _("{lab}: {view}", lab=_(self.lab.title), view=_(self.view.title))
        return _(self.method.title)

    @property
    def controls(self) -> dict[str, Control]:
        return {control.name: control for control in self.view.controls}


def by_topic() -> dict[Topic, list[Offer]]:
    """The declared methods."""
    found = {
        topic: [one for one in offers().values() if one.lab.id in topic.labs and not one.is_plain] for topic in TOPICS
    }
    return {topic: listed for topic, listed in found.items() if listed}


@cache
def offers() -> dict[str, Offer]:
    """By the method's id."""
    views = ((lab, view) for lab in every_lab().values() for view in lab.views)
    return {
        method.id: Offer(lab, view, method) for lab, view in views for method in view.methods or [_plain(lab, view)]
    }


def offers_of(lab: Lab, view: View | None = None) -> list[Offer]:
    """Declared methods come before plain ones. A lab of someone's own need not be among ours."""
    views = [view] if view else sorted(lab.views, key=lambda one: one is not lab.view({}))
    found = [Offer(lab, one, method) for one in views for method in one.methods or [_plain(lab, one)]]
    return sorted(found, key=lambda one: one.is_plain)


@cache
def _plain(lab: Lab, view: View) -> Method:
    """It takes a table, and asks the view's own controls."""
    controls = [control for control in view.controls if not control.replaces_data]
    hint = N_("Type or paste a table. Its last column is the target.")
    if view.needs is None:
        hint = N_("This view uses no table.")
    elif view.needs.task == "none":
        hint = N_("Type or paste a table.")
    return Method(
        id=f"{lab.id}.{view.id or lab.id}",
        title=view.title or lab.title,
        hint=hint,
        example=_example(view.needs) if view.needs else "",
        takes="table" if view.needs else "nothing",
        asks=tuple(control.name for control in sorted(controls, key=lambda control: control.advanced)),
        named=_names_shared(lab, view),
    )


def _names_shared(lab: Lab, view: View) -> dict[str, tuple[str, ...]]:
    """What the lab's own methods call this view's settings, and its new case."""
    single = single_valued(view)
    case = case_control(view)
    named: dict[str, tuple[str, ...]] = {}
    for other in lab.views:
        theirs = case_control(other)
        for method in other.methods:
            named |= {key: names for key, names in method.named.items() if key in single}
            if case and theirs and theirs.name in method.named:
                named[case.name] = (theirs.name, *method.named[theirs.name])
    return named


def single_valued(view: View) -> set[str]:
    """The controls that take one number or one word."""
    return {control.name for control in view.controls if isinstance(control, Number | Position | Choice | Switch)}


def case_control(view: View) -> Control | None:
    """The one that takes a new row to predict, or a new document."""
    if view.needs and view.needs.text == "documents":
        return next((control for control in view.controls if control.name == "message"), None)
    cases = sorted(filter(is_case, view.controls), key=lambda control: not isinstance(control, Case))
    return next(iter(cases), None)


def is_case(control: Control) -> bool:
    """Whether it takes one value for each feature."""
    return isinstance(control, Case) or (isinstance(control, Point) and control.name == "probe" and not control.sizes)


def _example(needs: Needs) -> str:
    if needs.text == "documents":
        return _EXAMPLE_MESSAGES
    task = "classification" if needs.task == "either" else needs.task
    x1, x2, numbers, classes = zip(*_EXAMPLE_ROWS, strict=True)
    rows = {"x": x1} if needs.span(task) == (1, 1) else {"x1": x1, "x2": x2}
    if task != "none":
        rows["y"] = numbers if task == "regression" else classes
    return "\n".join(f"{name}: {' '.join(map(str, cells))}" for name, cells in rows.items())
