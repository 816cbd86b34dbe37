"""Slides as a page that needs no Python and no network. A lab's offline page is one slide. `static/deck.js` plays them.

parcel    compressed content in base64, such as Plotly or a slide's scene: an element of the page, or a script beside it
"""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

from byhand.i18n import _, language
from byhand.lab import saved
from byhand.lab.wire import dumps

from . import bundle
from .frozen import Budget
from .show import Show
from .slides import Slide, lesson_slides, slide_of
from .words import words

PAGE = Budget(size=15e6, seconds=30)
LESSON = Budget(size=15e6, seconds=40)

_INLINE = "data: blob: 'unsafe-inline' 'unsafe-eval'"


def offline_page(show: Show, step: int, pinned: dict[str, Any] | None) -> bytes:
    return one_file([slide_of(show, step, pinned, PAGE)])


def lesson_file(lesson: saved.Lesson) -> bytes:
    return one_file([*lesson_slides(lesson.experiments, LESSON, most=LESSON.size / 3)], title_of(lesson))


def title_of(lesson: saved.Lesson) -> str:
    return saved.in_language(lesson.title).strip() or _("Lesson")


def one_file(slides: Sequence[Slide], lesson_title: str = "") -> bytes:
    """Its policy forbids any request, so it is the same with no network."""
    scenes = {f"scene-{i}": slide.scene for i, slide in enumerate(slides)}
    parcels = (
        f'<script type="text/plain" id="{name}">{bundle.in_base64(content)}</script>\n'
        for name, content in {"plotly": bundle.plotly(), **scenes}.items()
    )
    style = bundle.style(lambda name: bundle.data_url(f"font/{name.partition('.')[2]}", bundle.fonts()[name]))
    head = f"<style>{style}</style><script>{bundle.script()}</script>"
    body = "".join(parcels) + player(slides, list(scenes), "plotly", lesson_title)
    return document(lesson_title or slides[0].title, head, body)


def player(
    slides: Sequence[Slide], scenes: Sequence[str], plotly: str, lesson_title: str, links: Mapping[str, str] = {}
) -> str:
    """`scenes` and `plotly` name parcels. A lesson has a title, and projector type. `links` has a label by address."""
    pages = [
        {
            "title": slide.title,
            "question": slide.question,
            "notes": slide.notes,
            "data": slide.data,
            "contains": slide.contains,
            "settings": slide.settings,
            "leftOut": slide.left_out,
            "refusal": slide.refusal,
            "parcel": name if slide.scene else "",
        }
        for slide, name in zip(slides, scenes, strict=True)
    ]
    deck = {"title": lesson_title, "slides": pages, "plotly": plotly, "links": [*links.items()]}
    data = dumps(deck | {"words": words() | _words()}).decode().replace("<", "\\u003c")
    return f"""<main data-stage></main><noscript>{escape(_("This page needs JavaScript."))}</noscript>
<script type="application/json" id="deck">{data}</script>
<script type="module">import {{ Deck }} from "{bundle.ENTRY}";
new Deck(document.querySelector("main"), JSON.parse(document.getElementById("deck").textContent));</script>"""


def document(title: str, head: str, body: str, *, has_files: bool = False) -> bytes:
    """`head` and `body` are HTML. A page that `has_files` beside it may load those, and nothing from another host."""
    policy = f"'self' file: {_INLINE}" if has_files else _INLINE
    return f"""<!doctype html>
<html lang="{language.get()}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src {policy}"><link rel="icon" href="data:,">
<title>{escape(title)} · By Hand</title>{head}</head>
<body>{body}</body></html>""".encode()


def cannot_refit() -> str:
    return _("This copy cannot refit: dragging and changing a setting need By Hand itself.")


def _words() -> dict[str, str]:
    return {
        "previousPage": _("Previous"),
        "nextPage": _("Next"),
        "pages": _("Pages"),
        "print": _("Print"),
        "fullScreen": _("Full screen"),
        "about": _("Settings and data"),
        "cannotRefit": cannot_refit(),
        "ownDataOnly": _("It holds no uploaded table."),
        "notLoaded": _("This page's picture did not load. Its file may be missing or cut short, or the browser old."),
        "notPrinted": _("To print this page with its picture, use the Print button."),
    }
