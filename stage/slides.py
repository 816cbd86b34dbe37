"""A lab as a slide: its frozen scene, its words, and a statement of the data in it. A lesson is a list of them."""

import gzip
import logging
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from byhand.engine.errors import InputError
from byhand.guide import links
from byhand.i18n import N_, _, language, say
from byhand.lab import Lab, View, address, saved
from byhand.lab.run import USER_ERRORS, Run
from byhand.lab.summary import remarks, settings_in_words
from byhand.lab.wire import dumps

from . import labs, opening
from .frozen import Budget, frozen
from .show import Show, show_of
from .state import State

_OVERTIME = 2  # times a lesson's seconds. Past that, which only slow fits can reach, pages keep their notes alone.
_FULL_PAGES = 10  # a longer lesson opens no more numbers in all than one of this many pages
_PINNED_SHARE = 4  # a pinned picture opens this many times fewer numbers
_NO_TABLE = N_("This page was made with an uploaded table, which the lesson does not carry.")


@dataclass(frozen=True, kw_only=True)
class Slide:
    """All text is plain."""

    title: str
    question: str
    notes: str = ""
    data: str = ""  # its name, and what changes the answer
    contains: tuple[str, ...] = ()  # a sentence for each of the user's tables
    settings: str = ""
    left_out: str = ""
    refusal: str = ""  # why there is no picture, or only the points
    scene: bytes = b""  # JSON, compressed


def slide_of(show: Show, step: int, pinned: dict[str, Any] | None, budget: Budget, table_name: str = "") -> Slide:
    run, scene = show.run, frozen(show, step, budget)
    kept, played = len(scene["steps"]), len(show.scene.playlist)
    elsewhere = (_("Data"), scene["sweep"] and scene["sweep"]["label"])  # the player has a swept value
    settings = (f"{name}: {value}" for name, value in settings_in_words(run).items() if value and name not in elsewhere)
    left_out = _("To keep this copy small and quick to make, it has {k} of the {n} steps.", k=kept, n=played)
    # Tokens that do not depend on chance make the same file each time.
    scene |= {"token": "", "pinned": pinned and pinned | {"token": "pinned"}}
    return replace(
        _heading(run.setup.lab, run.view),
        data=_data(run, table_name),
        contains=_contains(run, table_name),
        settings="; ".join(settings),
        left_out=left_out if kept < played else "",
        refusal=show.refusal,
        scene=gzip.compress(dumps(scene), 6, mtime=0),
    )


def lab_slide(state: State, lab: Lab, budget: Budget) -> Slide:
    """The lab as it stands. Raises one of USER_ERRORS where it cannot be drawn."""
    show, upload = show_of(state, lab), labs.upload_of(state, lab)
    step = show.scene.nearest(labs.step_of(state, show.run))
    half, lack = None, ""
    contains: tuple[str, ...] = ()
    if pinned := state.of(lab).pinned:
        try:
            half, contains = _pinned(pinned, budget)
        except USER_ERRORS as error:
            lack = _("The pinned picture is left out. {reason}", reason=say(error))
    slide = slide_of(show, step, half, budget, upload.name if upload else "")
    left_out = " ".join(filter(None, [slide.left_out, lack]))
    return replace(slide, contains=tuple(dict.fromkeys((*slide.contains, *contains))), left_out=left_out)


def link_slide(link: str, budget: Budget) -> Slide:
    lab, view = links.view_at(link)

    def made() -> Slide:
        state = opening.with_link(State(language=language.get()), lab, address.decoded(link.partition("?")[2]))
        return lab_slide(state, lab, budget)

    return _or_why_not(made, lab, view)


def lesson_slides(pages: Sequence[saved.Experiment], budget: Budget, most: float) -> Iterator[Slide]:
    """Each page has an even share of what the pages before it have left of the budget, up to `most` bytes."""
    size, deadline = budget.size, time.thread_time() + budget.seconds
    for done, page in enumerate(pages):
        lab, seconds, to_go = page.setup.lab, deadline - time.thread_time(), len(pages) - done
        view = lab.view(page.setup.values)
        if done and seconds < (1 - _OVERTIME) * budget.seconds:
            why = _("The pages before this one took too long to work out. Split the lesson to have its picture.")
            slide = replace(_heading(lab, view), refusal=why)
        else:
            opened = budget.opened * _FULL_PAGES // max(len(pages), _FULL_PAGES)
            share = Budget(min(size / to_go, most), seconds / to_go, opened)
            slide = _or_why_not(partial(_page_slide, page, share), lab, view)
        size -= len(slide.scene)
        yield replace(slide, notes=saved.in_language(page.notes))


def _page_slide(page: saved.Experiment, budget: Budget) -> Slide:
    """As the app opens it."""
    if page.lacks_table:
        raise InputError(_NO_TABLE)
    return lab_slide(opening.with_saved_page(State(language=language.get()), page), page.setup.lab, budget)


def _pinned(pinned: saved.Experiment, budget: Budget) -> tuple[dict[str, Any], tuple[str, ...]]:
    if pinned.lacks_table:
        raise InputError(_NO_TABLE)
    show = Show.of(Run(pinned.setup, pinned.table))
    share = replace(budget, opened=budget.opened // _PINNED_SHARE)
    return frozen(show, show.scene.nearest(pinned.step), share, still=True), _contains(show.run, pinned.table_name)


def _or_why_not(make: Callable[[], Slide], lab: Lab, view: View) -> Slide:
    try:
        return make()
    except USER_ERRORS as error:
        return replace(_heading(lab, view), refusal=say(error))
    except Exception:
        logging.getLogger("byhand").exception("A slide failed")
        return replace(_heading(lab, view), refusal=_("By Hand could not draw this page."))


def _heading(lab: Lab, view: View) -> Slide:
    title = " › ".join(_(title) for title in (lab.title, view.title) if title)
    return Slide(title=title, question=_(view.question or lab.question))


def _data(run: Run, table_name: str) -> str:
    if not run.choice:
        return ""
    name = _(run.dataset.title) if run.dataset else table_name or _("your table")
    return " ".join([_("Data: {name}.", name=name), *remarks(run)])


def _contains(run: Run, table_name: str) -> tuple[str, ...]:
    """A scene is made from its problem alone, so no other row or column can be in it."""
    if not (run.is_on_upload and (choice := run.choice)):
        return ()
    problem = run.problem.unedited or run.problem
    used = {choice.names, choice.target, *((not choice.pca and choice.drawn) or choice.columns or ())}
    said = _(
        "This copy holds data from “{name}”: {k} of its {n} rows, in the columns {columns}.",
        name=table_name or _("your table"),
        k=len(problem.rows) + len(problem.rows_test),
        n=len(run.table.frame),
        columns=[name for name in run.table.frame if name in used],
    )
    return (said,)
