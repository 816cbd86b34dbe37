"""The one owner of a visitor's state."""

import logging
from contextlib import AbstractContextManager
from dataclasses import replace
from threading import Lock

from byhand.data import Note
from byhand.i18n import _, say, speaking
from byhand.lab.run import USER_ERRORS
from byhand.stopping import only_while

from . import holdings, labs
from .fits import Fits
from .messages import Message, Typed
from .state import Mistyped, State, without


class Visit:
    """`state` changes only here, under the lock. Whoever draws a page takes it once, and needs no lock."""

    def __init__(self, state: State | None = None, heard: int = 0) -> None:
        self._now = (state or State(), heard)
        self._lock = Lock()

    @property
    def state(self) -> State:
        return self._now[0]

    def now(self) -> tuple[State, int]:
        """The state, and the number of the last message that is in it."""
        return self._now

    def handle(self, message: Message, number: int | None = None) -> None:
        """A sender may repeat a numbered message until it knows that it was heard. It counts once."""
        with self._lock:
            before, heard = self._now
            if number is not None and number <= heard:
                return
            known = set(before.fits.memory)
            with speaking(before.language):
                after = _after(before, message)
            if _interest(after) != _interest(before):  # what the message itself has prepared is for the new one
                gone = holdings.tables_in(before) - holdings.tables_in(after)
                after = replace(after, fits=after.fits.since(known, gone))
            self._now = (after, number or heard)

    def while_at(self, state: State) -> AbstractContextManager[None]:
        """Work under this is `Abandoned` once a newer message has come, or the visitor has left."""
        return only_while(lambda: self.state is state)

    def rest(self) -> None:
        """Free the fits, while nobody is looking."""
        with self._lock:
            state, heard = self._now
            if state.compared:
                state.compared.comparison.study.free_folds()
            self._now = (replace(state, fits=Fits()), heard)

    def copy(self) -> "Visit":
        state, heard = self._now
        return Visit(replace(state, fits=Fits()), heard)


def apology(error: Exception) -> str:
    """For a fault of ours. The traceback goes to the terminal, never to the page."""
    logging.getLogger("byhand").error("A page failed", exc_info=error)
    return _("By Hand could not draw this. Your data and settings are kept: change a setting, or open another lab.")


def _after(state: State, message: Message) -> State:
    if not message.quiet:
        state = replace(state, notices=())
    try:
        after = holdings.pruned(message.apply(state))
        holdings.tables_in(after)  # a correction that cannot be applied fails here, and so is not kept
    except USER_ERRORS as error:
        if isinstance(message, Typed):
            mistyped = Mistyped(message.text, Note(error.template, **error.values))
            return replace(state, mistyped={**state.mistyped, message.box: mistyped})
        return state.saying(say(error))
    except Exception as error:
        return state.saying(apology(error))
    return replace(after, mistyped=without(after.mistyped, message.box)) if isinstance(message, Typed) else after


def _interest(state: State) -> object:
    """Fits can be large, and they hold on to their tables. They go when the visitor turns to anything else."""
    is_typed = bool(state.solving.texts), holdings.has_assigned_data(state)
    return labs.open_lab(state), holdings.tables_in(state), state.to_predict, is_typed
