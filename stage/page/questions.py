"""The page of questions, and the views by chapter. `static/questions.js` draws it, and keeps a reader's marks."""

from functools import cache
from typing import Any

from byhand.guide import links
from byhand.guide.books import Book, Chapter, shelf, views_at
from byhand.guide.entries import TOPIC_TITLES
from byhand.guide.question import Question
from byhand.guide.questions import questions_by_topic
from byhand.i18n import _, language
from byhand.lab import Lab, View

from .. import prose
from ..state import State
from . import fields
from .fields import Field, Fields
from .home import masthead


def questions(state: State) -> Fields:
    return [*masthead(state, _("Questions")), {"kind": "questions", "id": "all", "guide": _guide(language.get())}]


@cache
def _guide(code: str) -> dict[str, Any]:
    """It is the same for all who speak the language."""
    modes = [
        fields.anchor("read", _here(), _("Read")),
        fields.anchor("revise", _here(revise=1), _("Revise")),
        fields.anchor("books", _here(book=shelf().books[0].id), _("By chapter")),
    ]
    topics = [
        _section(path, _(TOPIC_TITLES[path]), _here(topic=path)) | {"questions": list(map(card, asked))}
        for path, asked in questions_by_topic().items()
    ]
    books = [*map(_book, shelf().books), _outside()]
    return {"language": code, "words": _words(), "link": _here(), "modes": modes, "topics": topics, "books": books}


def _words() -> dict[str, str]:
    return {
        "contents": _("Contents"),
        "how": _("Say your answer aloud, then look. This browser remembers which questions to ask again."),
        "reveal": _("Show the answer"),
        "hide": _("Hide the answer"),
        "knew": _("Knew it"),
        "again": _("Ask again"),
        "onlyAll": _("All questions"),
        "onlyAgain": _("To ask again"),
        "onlyNew": _("Not tried yet"),
        "none": _("There are no such questions."),
        "clear": _("Clear my marks"),
        "sure": _("Forget which questions you knew and which to ask again?"),
    }


def _here(**query: object) -> str:
    return links.to_page(links.QUESTIONS, **query)


def _section(key: str, title: str, link: str) -> dict[str, Any]:
    return {"id": key, "heading": fields.heading("title", title, 2), "link": fields.anchor(key, link, title)}


def card(question: Question) -> dict[str, Any]:
    def written(key: str, text: str, style: str = "") -> Field:
        return fields.html(key, prose.from_markdown(_(text)), style)

    follow_up = [
        fields.note("label", _("Follow-up"), "kind"),
        fields.note("asks", _(question.follow_up), "title"),
        written("answer", question.follow_up_answer),
    ]
    sights = (_sight(str(at), sight.link, _(sight.notice)) for at, sight in enumerate(question.see))
    answer = [
        written("answer", question.answer, "said"),
        *([written("table", question.table, "compared")] if question.table else []),
        fields.group("follow-up", "follow-up", follow_up),
        fields.group("sights", "sights", sights),
    ]
    asks = fields.anchor("asks", links.to_question(question), _(question.asks), title=_("A link to this question"))
    return {"id": question.id, "asks": asks, "answer": answer}


def _sight(key: str, link: str, notice: str) -> Field:
    lab, view = links.view_at(link)
    where = " › ".join(_(title) for title in (lab.title, view.title) if title)
    parts = [fields.note("see", _("See it"), "see"), fields.note("notice", notice), fields.note("at", where, "where")]
    return fields.anchor(key, link, style="sight", fields=parts)


def _book(book: Book) -> dict[str, Any]:
    return _section(book.id, book.title, _here(book=book.id)) | {"chapters": list(map(_chapter, book.chapters))}


def _chapter(chapter: Chapter) -> Field:
    title = fields.heading("title", _("Chapter {n}: {title}", n=chapter.number, title=chapter.title), 3)
    labs = [_lab(lab, views) for lab, views in chapter.views.items()]
    body = fields.group("labs", "", labs or [fields.note("none", _("No lab covers this chapter."), "remark")])
    return fields.group(str(chapter.number), "in-book" if labs else "in-book uncovered", [title, body])


def _outside() -> dict[str, Any]:
    def row(reason: str, keys: tuple[str, ...]) -> Field:
        labs = fields.group("labs", "", (_lab(*views_at(key)) for key in keys))
        return fields.group(reason, "in-book", [fields.note("reason", reason), labs])

    rows = [row(outside.title, outside.labs) for outside in shelf().outside]
    return _section("none", _("Beyond these books"), _here(book="none")) | {"chapters": rows}


def _lab(lab: Lab, views: list[View]) -> Field:
    name = fields.anchor("lab", links.to_view(lab, views[0]), _(lab.title), "title")
    tabs = (
        fields.anchor(f"view {v.id}", links.to_view(lab, v), _(v.title), title=_(v.question)) for v in views if v.id
    )
    return fields.group(lab.id, "names", [name, *tabs])
