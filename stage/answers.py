"""What the stage asks of a visit. A host carries these, and decides nothing."""

from collections.abc import Iterable, Iterator
from typing import Any

from byhand.i18n import say, speaking
from byhand.lab.run import USER_ERRORS
from byhand.stopping import each_while

from . import solving
from .page import page_of
from .show import Show, on_show
from .state import State
from .visit import Visit, apology


def page(visit: Visit) -> dict[str, Any]:
    """Raises Abandoned if the state changes meanwhile."""
    state, heard = visit.now()
    with visit.while_at(state):
        return page_of(state) | {"heard": heard}


def frames(visit: Visit, token: str, steps: Iterable[int]) -> Iterator[bytes] | None:
    """None where the visit has let go of that scene. The lines end early if it does so meanwhile."""
    show = on_show(visit.state, token)
    return each_while(lambda: on_show(visit.state, token) is show, show.lines(steps)) if show else None


def opened(state: State, token: str, step: int, path: tuple[int, ...]) -> dict[str, Any] | None:
    """What a number of the working opens to. A solution's steps are its chapters."""
    shown = on_show(state, token) or solving.on_page(state, token)
    if not shown or step not in (shown.scene.playlist if isinstance(shown, Show) else shown.steps):
        return None
    try:
        with speaking(shown.language):
            return shown.working(step).opened(path)
    except Exception as error:
        return {"lights": [], "text": reason_for(error, shown.language)}


def reason_for(error: Exception, language: str) -> str:
    with speaking(language):
        return say(error) if isinstance(error, USER_ERRORS) else apology(error)
