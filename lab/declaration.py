"""A lab is one question and its views. A view is its controls and a pure function that makes the scene."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any

from byhand.data import Table, suggest
from byhand.i18n import N_
from byhand.lazy import lazy

from .choice import DataChoice
from .controls import SCALE, Choice, Control, Settings
from .edits import Edit
from .method import Method
from .needs import Needs
from .problem import Problem
from .scene import Scene
from .tracing import Algorithm

# The address uses these for other things, so no control can have them as its name.
RESERVED = frozenset(
    ("lab", "step", "lang", "data", "n", "noise", "seed", "task", "target", "columns", "drawn", "pca", "pair",
     "missing", "holdout", "projector", "quiz", "mode", "pin", "names", "keep", "try", "code")
)  # fmt: skip


@dataclass(frozen=True)
class Try:
    """A preset. It sets every control and the data, so that what it says to notice is there to be seen."""

    label: str
    notice: str
    settings: Mapping[str, Any] = field(default_factory=dict)  # the others go back to their defaults
    _: KW_ONLY
    data: DataChoice | None = None  # the view's own example by default
    edits: tuple[Edit, ...] = ()
    step: int | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class View:
    """All text is marked with `N_`, and translated when it is shown. A lab's only view needs no id, title or question.

    needs, default_data: None where the view takes no data.
    controls: in the order in which they are shown. Views that use one name share its value.
    code: the script's body, after `script.preamble` has defined the data. It leaves its answer in `result`,
        and prints the main figures of the step that the scene opens on.
    algorithm: the engine's function that the steps come from, to be shown in step with them.
    explanation: Markdown with $LaTeX$. It starts with the answer to the view's question, and has at most 150 words.
    paper: settings and a small generator with which the steps can be done on paper. Each student gets a seed.
        Its notice gives the conventions that the questions rest on.
    """

    id: str = ""  # a link's `mode`
    title: str = ""
    question: str = ""
    needs: Needs | None
    default_data: DataChoice | None
    controls: tuple[Control, ...]
    tries: tuple[Try, ...] = ()
    scene: Callable[[Problem, Settings], Scene]
    code: Callable[[Problem, Settings], str]
    algorithm: Algorithm | None = None
    explanation: str
    paper: Try | None = None
    methods: tuple[Method, ...] = ()  # the kinds of exercise that it solves

    def opened_by(self, preset: Try) -> Try:
        return replace(preset, settings={"mode": self.id, **preset.settings}) if self.id else preset


@dataclass(frozen=True, eq=False, kw_only=True)
class Lab:
    """derivation: Markdown with $LaTeX$, for what no view derives.

    symbols: LaTeX to what it means in this lab.
    related: other labs, as "topic/id".
    """

    id: str  # unique among all labs
    order: int  # its place among the topic's tabs
    title: str
    question: str
    views: tuple[View, ...]
    opens_on: View | None = None  # the first by default
    opens_mixed_on: View | None = None  # for a visitor's table with text columns, which `opens_on` would leave out
    scales_uploads: bool = False  # although its own examples keep their units
    chinese_example: DataChoice | None = None  # opened in Chinese, where the usual example is English prose
    one_problem: bool = False  # the views are parts of one problem, so the example on show stays from one to the next
    derivation: str = ""
    symbols: Mapping[str, str]
    related: tuple[str, ...]

    def __post_init__(self) -> None:
        declared: dict[str, Control] = {}
        for control in (control for view in self.views for control in view.controls):
            if control.name in RESERVED:
                raise ValueError(f"{self.id}: no control can be called {control.name}, which links use")
            if not control.reads_like(declared.setdefault(control.name, control)):
                raise ValueError(f"{self.id}: the views give {control.name} different kinds, ranges or defaults")

    @lazy
    def controls(self) -> tuple[Control, ...]:
        """Each of a link's keys once: which view is open, then the controls of all views."""
        by_name = {control.name: control for view in self.views for control in view.controls}
        titles = {view.id: view.title for view in self.views}
        mode = Choice("mode", N_("View"), (self.opens_on or self.views[0]).id, titles)
        return (mode, *by_name.values()) if len(self.views) > 1 else tuple(by_name.values())

    @lazy
    def tries(self) -> tuple[Try, ...]:
        return tuple(view.opened_by(preset) for view in self.views for preset in view.tries)

    @property
    def paper(self) -> Try | None:
        return next((view.opened_by(view.paper) for view in self.views if view.paper), None)

    def paper_for(self, student: int) -> Try:
        """The student's number is the seed of their data."""
        assert self.paper and self.paper.data
        return replace(self.paper, data=replace(self.paper.data, seed=student))

    def control(self, name: str) -> Control:
        return {control.name: control for control in self.controls}[name]

    def settings(self, values: Mapping[str, Any]) -> Settings:
        return Settings({control.name: control.default for control in self.controls} | dict(values))

    def first_values(self, table: Table, *, typed: bool) -> dict[str, Any]:
        """What takes the place of the defaults on a visitor's own table."""
        values = self.fixed_defaults
        if SCALE.name in values and (typed or self.scales_uploads):
            values[SCALE.name] = not typed
        if self.opens_mixed_on and suggest.is_mixed(table):
            values["mode"] = self.opens_mixed_on.id
        return {name: value for name, value in values.items() if value != self.control(name).default}

    @property
    def fixed_defaults(self) -> dict[str, Any]:
        """Those that `first_values` may replace. A link, a saved page or a preset means them on any table."""
        names = (SCALE.name, "mode") if self.opens_mixed_on else (SCALE.name,)
        return {control.name: control.default for control in self.controls if control.name in names}

    def view(self, values: Mapping[str, Any]) -> View:
        """The one that these settings open."""
        return next((view for view in self.views if view.id == values.get("mode")), self.opens_on or self.views[0])

    def needs_for(self, values: Mapping[str, Any]) -> Needs | None:
        """None while the view takes no data, or something typed stands in for it."""
        view = self.view(values)
        stood_in = any(control.replaces_data and values.get(control.name) for control in view.controls)
        return None if stood_in else view.needs
