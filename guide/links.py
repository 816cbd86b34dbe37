"""The addresses that the guide leads to."""

from functools import cache

from byhand.lab import Lab, View, address
from byhand.pages import find, key_of

from .question import Question
from .questions import every_question

QUESTIONS = "questions"  # the page's path
KEEP = "keep"  # a link's key: open the view as its tab does, with all that the visitor has set
TRY = "try"  # a link's key: the number of one of the lab's presets


def to_page(path: str, **query: object) -> str:
    return f"/{path}?{address.encoded({key: [str(value)] for key, value in query.items()})}".removesuffix("?")


def to_lab(lab: Lab, view: View | None = None, **more: object) -> str:
    mode = {"mode": view.id} if view and view.id else {}
    return to_page(key_of(lab).partition("/")[0], lab=lab.id, **mode, **more)


def to_view(lab: Lab, view: View) -> str:
    return to_lab(lab, view, **{KEEP: 1}) if view.id else to_lab(lab)


def to_question(question: Question) -> str:
    return to_page(QUESTIONS, id=question.id)


def view_at(link: str) -> tuple[Lab, View]:
    path, _, text = link.removeprefix("/").partition("?")
    query = {key: values[-1] for key, values in address.decoded(text).items()}
    lab = find(f"{path}/{query['lab']}")[1]
    return lab, lab.view(query)


@cache
def questions_by_view() -> dict[View, list[Question]]:
    """Those whose "See it" leads there."""
    found: dict[View, list[Question]] = {}
    for question in every_question().values():
        for view in {view_at(sight.link)[1] for sight in question.see}:
            found.setdefault(view, []).append(question)
    return found


def notice_at(lab: Lab, query: address.Query) -> str:
    """What to look at, if this is one of the "See it" links."""
    asked = {key: values for key, values in query.items() if key != "lang"}
    view = lab.view({key: values[-1] for key, values in asked.items()})
    sights = (sight for question in questions_by_view().get(view, ()) for sight in question.see)
    return next((sight.notice for sight in sights if address.decoded(sight.link.partition("?")[2]) == asked), "")
