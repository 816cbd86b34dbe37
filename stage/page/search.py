"""A search's results: a few under the box while the visitor types, and more on a page of their own."""

from typing import Any

from byhand.guide import links
from byhand.guide.entries import Entry
from byhand.i18n import _, language

from . import fields
from .fields import Field, Fields

_MOST_SUGGESTED = 10
_MOST_LISTED = 60


def suggestions(text: str) -> dict[str, Any]:
    found = _found(text)
    hits = [_hit(entry) for entry in found[:_MOST_SUGGESTED]]
    if len(found) > len(hits):
        hits.append(fields.anchor("more", links.to_page("", q=text), _("More results"), "more"))
    return {"hits": hits, "status": _status(found)}


def results(text: str) -> Fields:
    found = _found(text)
    return [
        fields.note("status", _status(found), "remark", role="status"),
        fields.group("hits", "hits", map(_hit, found)),
        fields.row(
            "ways",
            fields.anchor("questions", links.to_page(links.QUESTIONS), _("All questions")),
            fields.anchor("map", "/", _("The map of all labs")),
        ),
    ]


def _found(text: str) -> list[Entry]:
    from byhand.guide.search import search  # the first page does not wait for its libraries and its data

    return search(text, language.get())[:_MOST_LISTED]


def _status(found: list[Entry]) -> str:
    return _("Results: {n}", n=len(found)) if found else _("Nothing was found. Try another word, in either language.")


def _hit(entry: Entry) -> Field:
    parts = [
        fields.note("title", entry.title, "title"),
        fields.note("kind", _(entry.kind.label), "kind"),
        fields.note("asks", entry.asks, "about"),
        fields.note("where", " › ".join(entry.where), "where"),
    ]
    shown = [part for part in parts if part["label"]]
    return fields.anchor(entry.link, entry.link, style="hit", hit=entry.kind.id, fields=shown)
