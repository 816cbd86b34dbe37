"""All that a search can find, in the language being spoken. Nothing is fitted, and no table is loaded."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from byhand.data.datasets import Dataset, datasets
from byhand.i18n import N_, _
from byhand.lab import Lab, View
from byhand.pages import TOPICS, Topic, every_lab

from . import links
from .books import shelf
from .names import names_of
from .questions import ACROSS, questions_by_topic

TOPIC_TITLES = {topic.path: topic.title for topic in TOPICS} | {ACROSS: N_("Across topics")}


@dataclass(frozen=True)
class Kind:
    id: str
    label: str
    prior: float  # its scores are multiplied by this


LAB = Kind("lab", N_("Lab"), 1.08)
VIEW = Kind("view", N_("View"), 1.0)
QUESTION = Kind("question", N_("Question"), 1.0)
METHOD = Kind("method", N_("Exercise"), 0.92)
PAGE = Kind("page", N_("Page"), 1.0)
DATASET = Kind("dataset", N_("Dataset"), 0.85)
PRESET = Kind("preset", N_("Preset"), 0.75)
CHAPTER = Kind("chapter", N_("Chapter"), 0.7)


@dataclass(frozen=True)
class Entry:
    """A result shows `title`, `where` and `asks`. The rest only help to find it."""

    kind: Kind
    link: str
    title: str
    where: tuple[str, ...]
    asks: str = ""
    names: tuple[str, ...] = ()
    setting: str = ""  # the names of what it is part of
    text: str = ""


def every_entry() -> list[Entry]:
    in_labs = (entry for topic in TOPICS for lab in topic.labs.values() for entry in _in_lab(topic, lab))
    return [*in_labs, *_questions(), *_datasets(), *_pages(), *_chapters()]


def listed(names: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in re.split("[,，、]", names) if name.strip())


def _in_lab(topic: Topic, lab: Lab) -> Iterator[Entry]:
    names, where = names_of(lab), (_(topic.title), _(lab.title))
    own = (*(name.text for name in names.shown if not name.view), *listed(names.also))
    setting = " ".join([_(lab.title), *(name.text for name in names.shown if not name.view)])
    text = _(lab.view({}).explanation)
    yield Entry(LAB, links.to_lab(lab), _(lab.title), where[:1], _(lab.question), own, text=text)
    for view in lab.views:
        called = (*(name.text for name in names.shown if name.view == view.id), *listed(names.views.get(view.id, "")))
        if view.id:
            text = " ".join([_(view.explanation), *(_(control.label) for control in view.controls)])
            yield Entry(VIEW, links.to_view(lab, view), _(view.title), where, _(view.question), called, setting, text)
        for method in view.methods:
            link, about = links.to_page("solve", method=method.id), " ".join([setting, *called, _(METHOD.label)])
            yield Entry(METHOD, link, _(method.title), (_("Solve"), _(topic.title)), setting=about)
    for number, preset in enumerate(lab.tries):
        link = links.to_lab(lab, lab.view(preset.settings), **{links.TRY: number})
        yield Entry(PRESET, link, _(preset.label), where, text=f"{setting} {_(preset.notice)}")


def _questions() -> Iterator[Entry]:
    for path, questions in questions_by_topic().items():
        where = (_("Questions"), _(TOPIC_TITLES[path]))
        for question in questions:
            text = " ".join(map(_, (question.answer, question.table, question.follow_up_answer)))
            link, names = links.to_question(question), listed(_(question.words))
            yield Entry(QUESTION, link, _(question.asks), where, names=names, setting=_(question.follow_up), text=text)


def _datasets() -> Iterator[Entry]:
    for dataset in datasets().values():
        if home := _home_of(dataset):
            link, names = links.to_lab(*home, data=dataset.id), (dataset.id,)
            yield Entry(DATASET, link, _(dataset.title), (_(home[0].title),), names=names, setting=_(DATASET.label))


def _home_of(dataset: Dataset) -> tuple[Lab, View] | None:
    """A view whose example it is, or else one that has it in a preset, or else any that takes it."""

    def distance(place: tuple[Lab, View]) -> tuple[bool, bool, bool]:
        lab, view = place
        is_example = view.default_data is not None and view.default_data.data == dataset.id
        is_tried = any(preset.data and preset.data.data == dataset.id for preset in view.tries)
        return not is_example, not is_tried, view is not lab.view({})

    views = ((lab, view) for lab in every_lab().values() for view in lab.views)
    return min(((lab, v) for lab, v in views if v.needs and v.needs.tasks_for(dataset)), key=distance, default=None)


def _pages() -> Iterator[Entry]:
    pages = {
        "/solve": (_("Solve my exercise"), _("homework, exercise, calculator, full solution")),
        "/data": (_("Data"), _("upload, my table, CSV, Excel, paste")),
        "/compare": (_("Compare"), _("cross-validation, model selection, ROC, AUC, confusion matrix, precision, F1")),
        links.to_page(links.QUESTIONS, revise=1): (_("Revise"), _("interview, exam, flashcards, revision")),
    }
    for link, (title, names) in pages.items():
        yield Entry(PAGE, link, title, (), names, listed(names))


def _chapters() -> Iterator[Entry]:
    for book in shelf().books:
        link = links.to_page(links.QUESTIONS, book=book.id)
        yield Entry(PAGE, link, book.title, (_("Questions"), _("By chapter")), names=listed(book.names))
        for chapter in book.chapters:
            link = links.to_page(links.QUESTIONS, book=book.id, chapter=chapter.number)
            title = _("Chapter {n}: {title}", n=chapter.number, title=chapter.title)
            remark = "" if chapter.labs else _("No lab covers this chapter.")
            yield Entry(CHAPTER, link, title, (book.title, remark) if remark else (book.title,), setting=book.names)
