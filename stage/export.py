"""`byhand --export`: lessons and questions as a folder for a static web host."""

import os
import signal
import sys
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing
from functools import cache
from multiprocessing import get_context
from pathlib import Path

from byhand.guide.questions import questions_by_topic
from byhand.i18n import say
from byhand.lab import saved
from byhand.lab.run import USER_ERRORS

from . import site
from .folder import Folder
from .messages.base import lab_at
from .messages.lesson import SHIPPED

_MOST_WORKERS = 6
_MOST_NAMED = 3  # files that are in the way


class ExportError(Exception):
    """Its text names the cause."""


def export(root: Path, file: Path | None = None) -> None:
    """The lesson in `file`, or else all that is shipped."""
    try:
        if file:
            write(root, site.parts_of({"lesson": _lesson_in(file)}, {}))
        else:
            with closing(_made_side_by_side()) as made:
                write(root, _shipped(), made)
    except OSError as error:
        raise ExportError(f"the export to {root} stopped: {error}") from None


def write(root: Path, parts: Sequence[site.Part], made: Iterator[site.Made] | None = None) -> None:
    """`made` gives the parts' files in order, where they are made elsewhere."""
    if root.exists() and not root.is_dir():
        raise ExportError(f"{root} is a file. Give a folder to export to.")
    folder = Folder(root)
    if taken := folder.in_the_way(path for part in parts for path in part.paths):
        named = ", ".join(taken[:_MOST_NAMED]) + " and more" * (len(taken) > _MOST_NAMED)
        raise ExportError(
            f"nothing was written: in {root}, other files are in the way of {named}. Give another folder."
        )
    size = 0
    for done, part in enumerate(parts, 1):
        _tell(f"[{done}/{len(parts)}] {part.paths[0]}", passing=True)
        files, slides = next(made) if made else part.made()
        for path, content in files.items():
            folder.write(path, content)
            size += len(content)
        for number, slide in enumerate(slides, 1):
            if lack := slide.refusal or slide.left_out:
                _tell(f"{part.paths[0]}, page {number}: {lack}")
    folder.finish()
    _tell(f"Wrote {size / 1e6:.1f} MB. Open {root / site.INDEX}, or put the folder on any static web host.")


@cache
def _shipped() -> list[site.Part]:
    return site.parts_of({topic: _lesson_in(path) for topic, path in SHIPPED.items()}, questions_by_topic())


def _made_side_by_side() -> Generator[site.Made, None, None]:
    """A lab cannot be sent to another process, so each lists the parts for itself. Ctrl-C is this one's to hear."""
    workers = min(os.cpu_count() or 1, _MOST_WORKERS)
    with get_context("spawn").Pool(workers, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(_made, range(len(_shipped())))


def _made(place: int) -> site.Made:
    return _shipped()[place].made()


def _lesson_in(file: Path) -> saved.Lesson:
    raw = file.read_bytes()
    if not saved.is_saved(raw):
        raise ExportError(f"{file} is not a lesson or a saved experiment. Make one with Share, in the app.")
    try:
        lesson = saved.loads(raw, lab_at)
    except USER_ERRORS as error:
        raise ExportError(f"{file} was not opened. {say(error)}") from None
    if lesson.assignment:
        raise ExportError(f"{file} is an assignment, whose sheets come from the app's Assignments page.")
    return lesson


def _tell(line: str, *, passing: bool = False) -> None:
    """On a terminal, the next line takes the place of one that is `passing`."""
    is_terminal, encoding = sys.stdout.isatty(), sys.stdout.encoding or "utf-8"
    shown = line.encode(encoding, "replace").decode(encoding).ljust(79 * is_terminal)
    print(shown[:79] if passing else shown, end="\r" if passing and is_terminal else "\n", flush=True)
