"""A lab: one question, its controls, and a pure function that makes the scene."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from .choice import DataChoice
from .controls import Control, Settings
from .edits import Edit
from .needs import Needs
from .problem import Problem
from .scene import Scene

# The address uses these for other things, so no control can have them as its name.
RESERVED = frozenset(
    ("lab", "step", "lang", "data", "n", "noise", "seed", "task", "target", "columns", "drawn", "pca", "pair",
     "missing", "holdout", "projector", "quiz")
)  # fmt: skip


@dataclass(frozen=True)
class Try:
    """A preset. It sets every control and the data, so that what it says to notice is there to be seen."""

    label: str
    notice: str
    settings: Mapping[str, Any] = field(default_factory=dict)  # the others go back to their defaults
    _: KW_ONLY
    data: DataChoice | None = None  # the lab's own example by default
    edits: tuple[Edit, ...] = ()
    step: int | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Lab:
    """All text is marked with `N_`, and translated when it is shown.

    needs, default_data: None where the lab takes no data. Either may be a function of the settings, for modes.
    explanation, derivation: Markdown with $LaTeX$. The explanation has at most 150 words.
    symbols: LaTeX to what it means in this lab.
    related: other labs, as "topic/id".
    code: the script's body, after `script.preamble` has defined the data. It leaves its answer in `result`.
    paper: settings and a small generator with which the steps can be done on paper. Each student gets a seed.
        Its notice is printed on the worksheet, for the conventions that the questions rest on.
    """

    id: str  # unique among all labs
    order: int  # its place among the topic's tabs
    title: str
    question: str
    needs: Needs | Callable[[Settings], Needs | None] | None
    default_data: DataChoice | Callable[[Settings], DataChoice] | None
    controls: tuple[Control, ...]
    tries: tuple[Try, ...]
    scene: Callable[[Problem, Settings], Scene]
    code: Callable[[Problem, Settings], str]
    explanation: str
    derivation: str = ""
    symbols: Mapping[str, str]
    related: tuple[str, ...]
    paper: Try | None = None

    def __post_init__(self) -> None:
        names = [control.name for control in self.controls]
        if len(set(names)) < len(names) or RESERVED & set(names):
            raise ValueError(f"{self.id}: control names must be distinct and not among {sorted(RESERVED)}")

    def control(self, name: str) -> Control:
        return {control.name: control for control in self.controls}[name]

    def settings(self, values: Mapping[str, Any]) -> Settings:
        return Settings({control.name: control.default for control in self.controls} | dict(values))

    def needs_for(self, settings: Settings) -> Needs | None:
        return self.needs(settings) if callable(self.needs) else self.needs

    def example(self, settings: Settings) -> DataChoice | None:
        return self.default_data(settings) if callable(self.default_data) else self.default_data
