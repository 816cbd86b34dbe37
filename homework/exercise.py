"""From a method, the text in the box and the visitor's answers to a `Run`."""

import warnings
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from byhand.data import Note, Table, suggest
from byhand.engine.errors import InputError
from byhand.i18n import N_, _, say
from byhand.lab import SCALE, Case, DataChoice, Givens, Lab, Needs, address
from byhand.lab.choice import UPLOAD, feature_options, target_options
from byhand.lab.run import USER_ERRORS, Run, Setup
from byhand.lab.typed import unknown_levels
from byhand.lazy import lazy

from .givens import read_givens
from .givens.columns import usual_target
from .keys import keys_given
from .methods import Offer, offers_of
from .stated import settings_stated
from .typos import typos_in

UNDECIDED = DataChoice(UPLOAD)

_NOT_FOR_GIVENS = (address.SIZE.name, address.NOISE.name, address.MISSING.name)


@dataclass(frozen=True, eq=False)
class Exercise:
    """Each part is worked out on first use, and may raise one of USER_ERRORS.

    answers: values of controls, which overrule the box.
    wish: what the visitor has chosen about the columns. `names` is "" where they want none.
    """

    offer: Offer
    givens: Givens
    answers: Mapping[str, Any] = field(default_factory=dict)
    wish: DataChoice = UNDECIDED

    @lazy
    def stated(self) -> dict[str, str]:
        """Link text for the controls that the box sets."""
        return settings_stated(self.offer, self.givens)

    @lazy
    def values(self) -> dict[str, Any]:
        lab = self.offer.lab
        stated = {name: lab.control(name).parse(text) for name, text in self.stated.items()}
        return first_values(self.offer) | stated | dict(self.answers)

    @lazy
    def needs(self) -> Needs | None:
        return self.offer.lab.needs_for(self.values)

    @property
    def table(self) -> Table:
        """For a view that has `needs`. It never falls back on its own example."""
        if self.givens.table is None:
            raise InputError(N_("Some of the givens are missing. {hint}"), hint=_(self.offer.method.hint))
        return self.givens.table

    @property
    def names(self) -> str | None:
        wished = self.wish.names
        return (wished or None) if wished == "" or wished in self.table.columns else self.givens.names

    @property
    def target(self) -> str:
        """For a method that has one: the visitor's, or else the usual one."""
        columns = [name for name in self.table.columns if name != self.names] or list(self.table.columns)
        if self.wish.target in columns:
            return str(self.wish.target)
        return columns[usual_target(columns)]

    @lazy
    def choice(self) -> DataChoice | None:
        """Every column that the view can take, in the order typed."""
        needs, wish = self.needs, self.wish
        if needs is None:
            return None
        task, target = self._target(needs)
        names = self.names
        options = [name for name in feature_options(self.table, needs, target) if name != names]
        columns = [name for name in wish.columns or () if name in options] or options
        drawn = None
        if span := needs.span(task):
            wished = [name for name in wish.drawn or () if name in ("", *columns)]
            drawn = tuple(dict.fromkeys([*wished, *columns] if any(wished) else columns))[: span[1]]
        return replace(
            wish,
            task=task,
            class_target=None if task == "regression" else target or "",
            number_target=target if task == "regression" else None,
            columns=tuple(columns),
            drawn=drawn,
            names=names,
            holdout=wish.holdout if needs.scores_held_out and self.offer.is_plain else wish.holdout or 0.0,
        )

    @lazy
    def run(self) -> Run:
        return Run(Setup(self.offer.lab, self.values, self.choice), self.table if self.needs else None)

    @lazy
    def left_out(self) -> list[str]:
        """The columns that were typed and play no part."""
        choice = self.run.choice
        if choice is None:
            return []
        used = (choice.names, choice.target, *((not choice.pca and choice.drawn) or choice.columns or ()))
        return [name for name in self.table.columns if name not in used]

    @property
    def omissions(self) -> list[Note]:
        """All that was typed and is not used, with the reason."""
        numbers = [name for name in self.left_out if self.table.columns[name].numeric]
        words = [name for name in self.left_out if name not in numbers]
        notes = list(self.givens.unused)
        if words and self.needs and self.needs.text == "none":
            notes.append(Note(N_("Not used, since this method takes numbers only: {columns}."), columns=words))
        else:
            numbers = self.left_out
        if numbers:
            template = N_("Not used: {columns}. This method works on {used} only.")
            notes.append(Note(template, columns=numbers, used=list(dict.fromkeys(self.run.problem.sources))))
        return notes

    @lazy
    def doubts(self) -> list[Note]:
        """Words that are used as typed, and look like slips: in the new case, and then in the table."""
        notes: list[Note] = []
        with suppress(*USER_ERRORS):
            for name, control in self.offer.controls.items():
                if isinstance(control, Case):
                    notes += unknown_levels(self.run.problem, self.values.get(name, "")).values()
        return notes + (typos_in(self.givens.table) if self.givens.table else [])

    def _target(self, needs: Needs) -> tuple[str, str | None]:
        task, table, wish = self.offer.method.task or needs.task, self.table, self.wish
        if task == "none":
            return task, None
        if len(table.columns) - bool(self.names) < 2:
            raise InputError(N_("This method needs a target as well: a second column, or a class after each point."))
        target = self.target
        if table.columns[target].missing:
            template = N_("“{column}” has missing cells, so it cannot be the target. Put the target last.")
            raise InputError(template, column=target)
        if task == "either":
            is_wished = wish.task and wish.target == target and target in target_options(table, wish.task)
            guess = "classification" if suggest.holds_classes(table, target) else "regression"
            task = wish.task if wish.task and is_wished else guess
        if target not in target_options(table, task):
            raise InputError(
                N_("This method predicts a number, and “{column}” holds text. Choose another target or method.")
                if task == "regression"
                else N_("“{column}” has too many values to be classes. Choose another target or method."),
                column=target,
            )
        return task, target


def first_values(offer: Offer) -> dict[str, Any]:
    """Those in use before the box or the visitor has said anything. An exercise keeps its own units."""
    values: dict[str, Any] = {SCALE.name: False} if SCALE.name in offer.lab.fixed_defaults else {}
    if len(offer.lab.views) > 1:
        values["mode"] = offer.view.id
    return values | dict(offer.method.settings)


def exercise_for(lab: Lab, text: str, settings: Mapping[str, Any]) -> Exercise:
    """By the first method that takes the text, among those of the lab, or of the view that `mode` names.

    `settings` are a link's keys, as its text or as values.
    """
    keys = keys_given(lab, settings)
    if idle := [name for name in _NOT_FOR_GIVENS if name in keys.of_data]:
        raise ValueError(f"{idle[0]} has no effect on givens that are typed.")
    answers, wish = keys.values, keys.applied_to(UNDECIDED)

    def distance(offer: Offer) -> tuple[bool, int, int]:
        strangers = answers.keys() - offer.controls.keys() - {"mode"}
        differing = [name for name, value in offer.method.settings.items() if answers.get(name, value) != value]
        return bool(strangers), offer.is_plain, len(differing)

    offered = sorted(offers_of(lab, lab.view(answers) if "mode" in answers else None), key=distance)
    fitting, errors = [], []
    for offer in (one for one in offered if one.is_plain == offered[0].is_plain):
        try:
            exercise = Exercise(offer, read_givens(text, offer.method, offer.view), answers, wish)
            if not exercise.omissions:
                return exercise
            fitting.append(exercise)
        except USER_ERRORS as error:
            errors.append(error)
    if not fitting:
        raise errors[0]
    return fitting[0]


def run_for(lab: Lab, text: str, settings: Mapping[str, Any]) -> Run:
    """As `exercise_for`, with a warning for whatever was typed and is not used, or looks like a slip."""
    exercise = exercise_for(lab, text, settings)
    for note in (*exercise.omissions, *exercise.doubts):
        warnings.warn(say(note), stacklevel=2)
    return exercise.run
