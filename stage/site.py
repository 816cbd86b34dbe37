"""Lessons and questions as the files of a static web site, in every language. All of its links are relative."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from hashlib import blake2b
from html import escape

from byhand.guide.entries import TOPIC_TITLES
from byhand.guide.question import Question
from byhand.i18n import LANGUAGES, _, language, speaking
from byhand.lab.saved import Lesson

from . import bundle, offline
from .frozen import Budget
from .page.fields import Field
from .page.questions import card
from .slides import Slide, lesson_slides, link_slide

ON_A_PHONE = Budget(size=1.2e6, seconds=20, opened=800)  # for each page
INDEX = "index.html"

_PLOTLY = "assets/plotly.js"
_SCRIPT = "assets/stage.js"
_STYLE = "assets/stage.css"

Files = dict[str, bytes]
Made = tuple[Files, Sequence[Slide]]  # with the slides that are in them
Questions = Mapping[str, Sequence[Question]]  # by topic


@dataclass(frozen=True)
class Part:
    """Files that are made together. Their paths are known before the work is done."""

    paths: Sequence[str]
    make: Callable[[], Made]
    language: str = "en"

    def made(self) -> Made:
        with speaking(self.language):
            return self.make()


def parts_of(lessons: Mapping[str, Lesson], questions: Questions) -> list[Part]:
    """A lesson's key names its file. Where that is also a topic's path, the contents list it under that topic."""
    parts = [Part([*_shared()], lambda: (_shared(), ()))]
    for code in LANGUAGES:
        parts += [Part([_in(code, path) for path in paths], make, code) for paths, make in _pages(lessons, questions)]
    return parts


def _pages(lessons: Mapping[str, Lesson], questions: Questions) -> Iterator[tuple[list[str], Callable[[], Made]]]:
    for name, lesson in lessons.items():
        scenes = [f"lessons/{name}.{i + 1}.js" for i in range(len(lesson.experiments))]
        yield [_lesson_path(name), *scenes], partial(_lesson, name, lesson, scenes)
    for topic, asked in questions.items():
        for question in asked:
            for at in range(len(question.see)):
                path = _sight_path(question, at)
                yield [path, path.removesuffix("html") + "js"], partial(_sight, topic, question, at)
        yield [_topic_path(topic)], partial(_topic, topic, asked)
    yield [INDEX], partial(_contents, lessons, questions)


def _lesson_path(name: str) -> str:
    return f"lessons/{name}.html"


def _topic_path(topic: str) -> str:
    return f"questions/{topic}.html"


def _sight_path(question: Question, at: int) -> str:
    return f"see/{question.id}.{at + 1}.html"


def _in(code: str, path: str) -> str:
    """The first language has the top of the folder."""
    return path if code == next(iter(LANGUAGES)) else f"{code}/{path}"


def _here(path: str) -> str:
    return _in(language.get(), path)


def _top_from(path: str) -> str:
    return "../" * _here(path).count("/")


@cache
def _shared() -> Files:
    return {
        **{f"assets/{name}": font for name, font in bundle.fonts().items()},
        _PLOTLY: _parcel(bundle.plotly()),
        _SCRIPT: bundle.script().encode(),
        _STYLE: bundle.style(lambda name: name).encode(),
    }


def _parcel(content: bytes) -> bytes:
    return f'document.currentScript.dataset.parcel = "{bundle.in_base64(content)}";\n'.encode()


def _stamp(content: bytes) -> str:
    """So that a browser does not mix its copy of an earlier export with this one."""
    return f"?{blake2b(content, digest_size=4).hexdigest()}"


@cache
def _asset(name: str) -> str:
    return name + _stamp(_shared()[name])


def _languages(path: str) -> dict[str, str]:
    """The page's address in each of the others."""
    return {_top_from(path) + _in(code, path): name for code, name in LANGUAGES.items() if code != language.get()}


def _played(path: str, slides: Sequence[Slide], scenes: Sequence[str], title: str, back: dict[str, str]) -> Files:
    """The scenes lie beside the page, and each is loaded when it is wanted."""
    top, both = _top_from(path), list(zip(scenes, slides, strict=True))
    names = [scene.rpartition("/")[2] + _stamp(slide.scene) for scene, slide in both]
    head = f'<link rel="stylesheet" href="{top}{_asset(_STYLE)}"><script src="{top}{_asset(_SCRIPT)}"></script>'
    body = offline.player(slides, names, top + _asset(_PLOTLY), title, back | _languages(path))
    page = offline.document(title or slides[0].title, head, body, has_files=True)
    return {_here(scene): _parcel(slide.scene) for scene, slide in both} | {_here(path): page}


def _lesson(name: str, lesson: Lesson, scenes: Sequence[str]) -> Made:
    count = len(lesson.experiments)
    budget = replace(ON_A_PHONE, size=count * ON_A_PHONE.size, seconds=count * ON_A_PHONE.seconds)
    slides = [*lesson_slides(lesson.experiments, budget, most=ON_A_PHONE.size)]
    back = {f"../{INDEX}": "‹ " + _("Contents")}
    return _played(_lesson_path(name), slides, scenes, offline.title_of(lesson), back), slides


def _sight(topic: str, question: Question, at: int) -> Made:
    path, sight = _sight_path(question, at), question.see[at]
    slides = [replace(link_slide(sight.link, ON_A_PHONE), notes=_(sight.notice))]
    back = {f"../{_topic_path(topic)}#{question.id}": "‹ " + _("Questions")}
    return _played(path, slides, [path.removesuffix("html") + "js"], "", back), slides


def _read(path: str, title: str, body: str) -> Made:
    """A page of text, which needs no script."""
    back = "<b>By Hand</b>" if path == INDEX else _link(f"../{INDEX}", "‹ " + _("Contents"))
    bar = back + "".join(_link(href, name) for href, name in _languages(path).items())
    head = f'<link rel="stylesheet" href="{_top_from(path)}{_asset(_STYLE)}">'
    main = f'<main class="bh bh-guide bh-site"><nav>{bar}</nav><h1 class="bh-h1">{escape(title)}</h1>{body}</main>'
    return {_here(path): offline.document(title, head, main, has_files=True)}, ()


def _link(href: str, label: str, style: str = "") -> str:
    return f'<a class="bh-anchor {style}" href="{escape(href)}">{escape(label)}</a>'


def _topic(topic: str, asked: Sequence[Question]) -> Made:
    def article(question: Question) -> str:
        sights = {sight.link: f"../{_sight_path(question, at)}" for at, sight in enumerate(question.see)}
        reply = "".join(_written(field, sights) for field in card(question)["answer"])
        asks = f"<h3>{_link('#' + question.id, _(question.asks))}</h3>"
        return f'<article class="bh-card" id="{question.id}">{asks}<div class="bh-reply">{reply}</div></article>'

    return _read(_topic_path(topic), f"{_('Questions')} · {_(TOPIC_TITLES[topic])}", "".join(map(article, asked)))


def _written(field: Field, addresses: Mapping[str, str]) -> str:
    """A note, prose, an anchor or a group, as `static/form.js` would draw it."""
    kind = field["kind"]
    style = " ".join(f"bh-{name}" for name in (kind, *field["style"].split()))
    if kind == "note":
        return f'<p class="{style}">{escape(field["label"])}</p>'
    inner = field["value"] if kind == "html" else "".join(_written(part, addresses) for part in field["fields"])
    if kind == "anchor":
        return f'<a class="{style}" href="{addresses[field["link"]]}">{inner}</a>'
    return f'<div class="{style}">{inner}</div>'


def _contents(lessons: Mapping[str, Lesson], questions: Questions) -> Made:
    def section(key: str) -> str:
        parts = [f'<h2 class="bh-h2">{escape(_(TOPIC_TITLES[key]))}</h2>'] if key in TOPIC_TITLES else []
        if lesson := lessons.get(key):
            label = _("Lesson: {title}", title=offline.title_of(lesson))
            parts.append(_link(_lesson_path(key), label, "bh-title"))
        if asked := questions.get(key):
            items = "".join(f"<li>{_link(f'{_topic_path(key)}#{one.id}', _(one.asks))}</li>" for one in asked)
            label = _("Questions and answers: {n}", n=len(asked))
            parts.append(f"<details><summary>{escape(label)}</summary><ol>{items}</ol></details>")
        return f'<section class="bh-card">{"".join(parts)}</section>'

    halves = (half for lesson in lessons.values() for page in lesson.experiments for half in page.halves)
    data = _("It holds no uploaded table.")
    if names := list(dict.fromkeys(half.table_name or _("your table") for half in halves if half.table)):
        data = _("It holds data from {names}. Each page says which rows and columns.", names=names)
    about = f'<p class="bh-remark">{escape(offline.cannot_refit())} {escape(data)}</p>'
    title = _("Lessons and questions") if questions else _("Contents")
    return _read(INDEX, title, about + "".join(map(section, {**questions, **lessons})))
