"""Each method's own text and answers on /solve, and which of the answers outlast a change of text."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace
from typing import Any

from byhand.homework import methods
from byhand.homework.exercise import UNDECIDED
from byhand.homework.methods import Offer
from byhand.homework.stated import settings_stated
from byhand.lab import Givens

from . import exercise
from .state import SOLVE, Box, Rows, State, without


def box_of(method: str, name: str) -> Box:
    return SOLVE, f"{method} {name}"


def with_sheet(state: State, **changes: Any) -> State:
    sheets = {**state.solving.sheets, exercise.offer_of(state).method.id: replace(exercise.sheet_of(state), **changes)}
    return replace(state, solving=replace(state.solving, sheets=sheets))


def without_replies(state: State, *names: str) -> State:
    """Text that their fields refused goes too."""
    method = exercise.offer_of(state).method.id
    state = replace(state, mistyped=without(state.mistyped, *(box_of(method, name) for name in names)))
    return with_sheet(state, replies=without(exercise.sheet_of(state).replies, *names))


def rows_in(state: State) -> Rows:
    """There are none while the box cannot be read."""
    with suppress(Exception):
        return _rows(exercise.givens_of(state))
    return ()


def with_text(state: State, text: str | None) -> State:
    """Answers wait while the text cannot be read, as it cannot halfway through a correction."""
    offer, rows_before = exercise.offer_of(state), rows_in(state)
    state = with_sheet(state, text=text, lender="")
    try:
        stated = settings_stated(offer, exercise.givens_of(state))
    except Exception:  # the text is kept whatever the fault, and the box says why
        return state
    sheet, rows = exercise.sheet_of(state), rows_in(state)
    kept, cleared = {}, dict(sheet.cleared)
    for name, reply in sheet.replies.items():
        if stated.get(name) not in (None, reply.overrules):
            continue
        if (offer.controls[name].on_data or name in stated) and _is_another(rows, reply.rows):
            cleared[name] = reply.text
        else:
            kept[name] = replace(reply, overrules=stated.get(name), rows=reply.rows or rows)
    gone = [name for name in sheet.replies if name not in kept]
    if _is_another(rows, rows_before):
        gone += [name for name, control in offer.controls.items() if control.on_data and name not in kept]
    if _is_another(rows, sheet.wish_rows):
        state = with_sheet(state, wish=UNDECIDED, wish_rows=())
    return with_sheet(without_replies(state, *gone), replies=kept, cleared=without(cleared, *stated))


def opened(state: State, method: str) -> State:
    """A method that has no text of its own starts from the last that was typed, if that suits it."""
    is_open = exercise.offer_of(state).method.id == method
    state = replace(state, solving=replace(state.solving, method=method))
    sheet, lender = exercise.sheet_of(state), state.solving.last_typed
    if sheet.text is not None and not sheet.text.strip():
        state = with_text(state, None)
    is_own = exercise.sheet_of(state).text and (sheet.replies or not sheet.lender)
    if is_open or is_own or lender in ("", method):
        return state
    lent = state.solving.sheets[lender]
    if lent.text in (None, sheet.text) or _kind(methods.offers()[lender]) != _kind(exercise.offer_of(state)):
        return state
    borrowed = with_sheet(with_text(state, lent.text), lender=lender, wish=lent.wish, wish_rows=lent.wish_rows)
    return borrowed if _is_solvable(borrowed) else state


def _kind(offer: Offer) -> tuple[str, bool, bool]:
    """Points to cluster would read as a feature and a target, and as messages too."""
    needs = offer.view.needs
    return offer.method.takes, bool(needs and needs.task != "none"), bool(needs and needs.text == "documents")


def _is_solvable(state: State) -> bool:
    try:
        made = exercise.exercise_of(state)
        made.run.problem  # noqa: B018 - it refuses what does not fit
    except Exception:  # the method opens all the same
        return False
    givens = made.givens
    return bool(givens.table or givens.numbers or givens.named)


def _rows(givens: Givens) -> Rows:
    if givens.table is not None:
        return tuple(hash(str(row)) for row in givens.table.frame.to_numpy(dtype=object).tolist())
    if givens.numbers:
        return tuple(hash(cell) for row in givens.numbers for cell in enumerate(row))
    return tuple(hash((name, row)) for name, rows in givens.named.items() for row in rows)


def _is_another(rows: Rows, earlier: Rows) -> bool:
    """A corrected table has lost one of its rows, or fewer than half of them."""
    lost = (Counter(earlier) - Counter(rows)).total()
    return bool(rows and earlier) and (lost == len(earlier) or (lost > 1 and 2 * lost >= len(earlier)))
