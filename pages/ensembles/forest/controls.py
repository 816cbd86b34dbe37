"""The data and the controls that the views share."""

import re
from dataclasses import dataclass
from typing import Any

from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab import Choice, Count, DataChoice, Switch, probe_control

from ..needs import drawn_needs

# What the engine calls each option of max_features.
ENGINE_VALUES: dict[str, Any] = {"one": 1, "sqrt": "sqrt", "half": 0.5, "all": None}
NO_LIMIT = "none"


@dataclass(frozen=True)
class ColumnCount(Choice):
    """One of the options or a number in digits, since a sweep also stops at counts that have no name."""

    def parse(self, text: str) -> str:
        if text in self.options or re.fullmatch("[1-9][0-9]{0,5}", text):
            return text
        template = N_("It must be one of {options}, or a number of columns.")
        raise InputError(template, options=", ".join(self.options))


def max_features(setting: str) -> Any:
    """The engine's parameter for a value of the control."""
    return ENGINE_VALUES[setting] if setting in ENGINE_VALUES else int(setting)


GROWTH = (
    Count("n_estimators", N_("Number of trees"), 50, 1, 200),
    ColumnCount(
        "max_features",
        N_("Columns offered at each split"),
        "sqrt",
        {"one": N_("One"), "sqrt": N_("√d"), "half": N_("Half"), "all": N_("All (bagging)")},
    ),
    Choice("max_depth", N_("Greatest depth"), NO_LIMIT, {NO_LIMIT: N_("No limit")} | {d: d for d in "1234568"}),
    Count("min_samples_leaf", N_("Fewest rows in a leaf"), 2, 1, 50),
)

DRAWN_NEEDS = drawn_needs("either")
DRAWN_EXAMPLE = DataChoice("moons", n=140, noise=0.3)
DRAWN_CONTROLS = (*GROWTH, Switch("beyond", N_("Look beyond the data"), False), probe_control())
TABLE_EXAMPLE = DataChoice("wine")
