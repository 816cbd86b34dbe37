"""The page, as a function of a visitor's state."""

from typing import Any

from byhand.data.reader.limits import MAX_BYTES
from byhand.i18n import speaking
from byhand.lab import address

from .. import exercise, holdings, labs
from ..messages.page import stamp_of
from ..state import SOLVE, State
from ..visit import apology
from ..words import words
from . import notices
from .lab import lab_page


def _drafts(state: State) -> dict[str, Any]:
    """What the tab keeps a copy of. A stamp changes with its draft, and is empty while there is none."""
    setting = state.setting
    lesson = str(hash((state.draft_title, *state.draft.values()))) if state.draft else ""
    return {
        "lesson": {"stamp": lesson, "numbers": list(state.draft)},
        "assignment": {"stamp": setting.stamp if setting.is_begun else "", "numbers": setting.numbers},
    }


def page_of(state: State) -> dict[str, Any]:
    """What every page is told, and on a topic's page, its lab."""
    with speaking(state.language):
        page = {
            "path": state.page,
            "stamp": stamp_of(state),
            "language": state.language,
            "words": words(),
            "mostBytes": MAX_BYTES,
            "holdings": [*state.gone, *holdings.described(state)],
            "drafts": _drafts(state),
        }
        lab = labs.open_lab(state)
        if state.page == SOLVE:
            page["address"] = address.encoded(
                {"method": [exercise.offer_of(state).method.id], "lang": [state.language]}
            )
        if lab is None:
            return page
        if state.gone:
            return page | {"regions": {"head": notices.gone(state)}}
        try:
            return page | lab_page(state, lab)
        except Exception as error:
            return page | {"regions": {"head": [notices.warning("fault", apology(error))]}}
