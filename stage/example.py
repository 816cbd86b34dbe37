"""The home page's live example. It has a visit of its own, so that playing with it changes none of the labs."""

from threading import Lock
from weakref import WeakKeyDictionary

from .messages import Message, lab
from .messages.page import Arrive, Speak
from .visit import Visit

LINK = "/clustering?lab=kmeans&mode=steps&data=blobs&n=90&step=3"

_PLAYING = (lab.Step, lab.Set, lab.WorkRow, lab.EditPoints, lab.UndoPoints, lab.ResetPoints, lab.Act, Speak)


class Example(Visit):
    """It takes no table, so the server's budget of memory need not count it."""

    def __init__(self) -> None:
        super().__init__()
        path, _, query = LINK.removeprefix("/").partition("?")
        super().handle(Arrive(path, query))

    def handle(self, message: Message, number: int | None = None) -> None:
        super().handle(message if isinstance(message, _PLAYING) else Speak(self.state.language), number)


_EXAMPLES: WeakKeyDictionary[Visit, Example] = WeakKeyDictionary()
_LOCK = Lock()


def beside(visit: Visit) -> Example:
    """It speaks the visitor's language."""
    with _LOCK:
        if visit not in _EXAMPLES:
            _EXAMPLES[visit] = Example()
        example = _EXAMPLES[visit]
    if example.state.language != visit.state.language:
        example.handle(Speak(visit.state.language))
    return example


def drop(visit: Visit) -> None:
    with _LOCK:
        _EXAMPLES.pop(visit, None)
