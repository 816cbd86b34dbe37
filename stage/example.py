"""The home page's live example. It has a visit of its own, so that playing with it changes none of the labs."""

from threading import Lock
from weakref import WeakKeyDictionary

from .messages.page import Arrive, Speak
from .visit import Visit

LINK = "/clustering?lab=kmeans&mode=steps&data=blobs&n=90&step=3"

_EXAMPLES: WeakKeyDictionary[Visit, Visit] = WeakKeyDictionary()
_LOCK = Lock()


def beside(visit: Visit) -> Visit:
    """It speaks the visitor's language, and goes when their visit does."""
    with _LOCK:
        if visit not in _EXAMPLES:
            path, _, query = LINK.removeprefix("/").partition("?")
            _EXAMPLES[visit] = Visit()
            _EXAMPLES[visit].handle(Arrive(path, query))
        example = _EXAMPLES[visit]
    if example.state.language != visit.state.language:
        example.handle(Speak(visit.state.language))
    return example
