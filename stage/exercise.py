"""The exercise as it stands in a visitor's state."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from byhand.homework import methods
from byhand.homework.exercise import Exercise
from byhand.homework.givens import read_givens
from byhand.homework.methods import Offer
from byhand.homework.stated import settings_stated
from byhand.i18n import _
from byhand.lab import Givens
from byhand.lab.run import USER_ERRORS, Run

from .choices import Chosen
from .state import Sheet, State


def offer_of(state: State) -> Offer:
    offers = methods.offers()
    return offers.get(state.solving.method) or next(one for one in offers.values() if not one.is_plain)


def title_of(state: State) -> str:
    return offer_of(state).title


def sheet_of(state: State) -> Sheet:
    return state.solving.sheets.get(offer_of(state).method.id, Sheet())


def text_of(state: State) -> str:
    """What is in the box."""
    typed, example = sheet_of(state).text, offer_of(state).method.example
    return _(example) if typed is None else typed


def givens_of(state: State) -> Givens:
    offer, text = offer_of(state), text_of(state)
    return state.fits.latest("givens", (offer, text), lambda: read_givens(text, offer.method, offer.view))


def stated_in(state: State) -> Mapping[str, str]:
    """The settings in the box. There are none while it cannot be read."""
    with suppress(*USER_ERRORS):
        return settings_stated(offer_of(state), givens_of(state))
    return {}


def replies_of(state: State) -> dict[str, str]:
    """As they were typed."""
    return {name: reply.text for name, reply in sheet_of(state).replies.items()}


def answers_of(state: State) -> dict[str, Any]:
    lab = offer_of(state).lab
    return {name: lab.control(name).parse(text) for name, text in replies_of(state).items()}


def exercise_of(state: State) -> Exercise:
    """Raises one of USER_ERRORS where the box cannot be read."""

    def made() -> Exercise:
        return Exercise(offer_of(state), givens_of(state), answers_of(state), sheet_of(state).wish)

    return state.fits.latest("exercise", state.solving, made)


def chosen_of(state: State) -> Chosen | None:
    """None where the method takes no table."""
    made = exercise_of(state)
    if made.needs is None:
        return None
    task: Any = made.offer.method.task or made.needs.task
    choice = None
    with suppress(*USER_ERRORS):
        choice = made.run.choice
    return Chosen(made.offer.lab, {}, made.table, replace(made.needs, task=task), made.wish, choice)


def run_of(state: State) -> Run:
    """Raises one of USER_ERRORS where the givens do not fit the method."""
    return exercise_of(state).run
