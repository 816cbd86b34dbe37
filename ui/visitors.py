"""This server's visits, and how each begins."""

import logging
import os
import secrets
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import ClassVar

from byhand.data.reader.limits import check_bytes
from byhand.i18n import LANGUAGES, _, say, speaking
from byhand.lab import saved
from byhand.lab.run import USER_ERRORS
from byhand.stage.messages import Message
from byhand.stage.messages.table import OpenFile
from byhand.stage.state import State
from byhand.stage.uploads import Source, Upload
from byhand.stage.visit import Visit
from byhand.stage.visits import BUDGET, Visits


def _budget() -> int:
    megabytes = os.environ.get("BYHAND_MEMORY_MB")
    try:
        return int(float(megabytes) * (1 << 20)) if megabytes else BUDGET
    except (ValueError, OverflowError):
        logging.getLogger("byhand").warning(
            "BYHAND_MEMORY_MB=%s is no number of megabytes, so it is not used.", megabytes
        )
        return BUDGET


VISITS = Visits(_budget())


def language_among(*wishes: str | None) -> str:
    codes = (wish.partition("-")[0].lower() for wish in wishes if wish)
    return next((code for code in codes if code in LANGUAGES), "en")


def welcome(language: str, gone: tuple[str, ...], locale: str) -> Visit:
    """A new visit, with the file that the server was started with."""
    state = State(language=language, locale=locale, gone=gone, is_owner=not os.environ.get("BYHAND_OWNER"))
    if not (name := os.environ.get("BYHAND_FILE")):
        return Visit(state)
    try:
        opening = _opening(Path(name))
    except (OSError, *USER_ERRORS) as error:
        with speaking(language):
            reason = (error.strerror or "") if isinstance(error, OSError) else say(error)
            return Visit(state.saying(_("{name} was not opened. {reason}", name=Path(name).name, reason=reason)))
    visit = Visit(state)
    visit.handle(opening)
    return visit


class _Own(Message, frozen=True):
    """It is not among the messages that a browser can send."""

    quiet: ClassVar[bool] = True

    def apply(self, state: State) -> State:
        return replace(state, is_owner=True)


def recognise(visit: Visit, secret: str) -> None:
    """In a room, whoever started the app is known by the secret in their address, not by where they connect from."""
    wanted = os.environ.get("BYHAND_OWNER")
    if wanted and secrets.compare_digest(secret.encode(), wanted.encode()):
        visit.handle(_Own())


@cache
def _opening(path: Path) -> OpenFile:
    """It is the one table that visitors share, so it is read once."""
    check_bytes(path.stat().st_size)
    source = Source(path.name, path.read_bytes(), is_everyones=True)
    return OpenFile(source, None if saved.is_saved(source.raw) else Upload.of(source))
