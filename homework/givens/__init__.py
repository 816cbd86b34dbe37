"""An exercise's givens, as a sheet, a PDF or a chat has them: text → plain text → named values and the rest."""

from dataclasses import replace

from byhand.data import Note
from byhand.engine.errors import InputError
from byhand.i18n import N_, _
from byhand.lab import Givens, Method, View

from ..methods import case_control, offers
from .cells import lines_of, refusal
from .columns import table_of, with_classes_last
from .distances import read_distances
from .grids import read_documents, read_grid
from .lists import read_lists
from .named import take_named
from .plain import plain
from .points import has_points, read_points
from .roots import with_decimals
from .wording import reworded

MOST_CHARACTERS = 50_000
MOST_LINE_CHARACTERS = 5_000
MOST_NAMES = 2_000


def read_givens(text: str, method: Method, view: View | None = None) -> Givens:
    """Raises InputError, which names the line where there is one. `view` is the method's own by default."""
    _check_size(text)
    if view is None and method.id in offers():
        view = offers()[method.id].view
    if view and not (view.needs or method.named) and method.takes == "nothing":
        return Givens()  # there is no box
    if not text.strip():
        raise InputError(N_("The box is empty. {hint}"), hint=_(method.hint))
    text = plain(text)
    if not _takes_documents(view):
        text = with_decimals(text, may_name_pi=method.takes != "table")
    text = reworded(text, method, has_target=_has_target(view), takes_documents=_takes_documents(view))
    rest, found = take_named(text, method, view)
    givens = _read_rest(rest, method, view)
    unused = found.unused
    if givens.case and not (view and case_control(view)):
        unused += (Note(N_("The row with “?” is not used: this method takes no new case.")),)
    return replace(givens, named=found.named, lines=found.lines, subscripts=found.subscripts, unused=unused)


def _read_rest(text: str, method: Method, view: View | None) -> Givens:
    lines = lines_of(text)
    if not lines:
        return Givens()
    if method.takes == "distances":
        return read_distances(text)
    if method.takes == "lists":
        return read_lists(text)
    if method.takes == "nothing":
        names = [f"{names[0]} = …" for names in method.named.values()]
        raise refusal(lines[0].number, N_("This is none of the givens that the method takes: {names}."), names=names)
    if _takes_documents(view):
        return table_of(read_documents(text), has_target=True)
    needs = view.needs if view else None
    grid = read_points(text) if has_points(text) else read_grid(text)
    if needs and needs.takes_score:
        grid = with_classes_last(grid)
    return table_of(grid, has_target=_has_target(view), keeps_missing=bool(needs and needs.keep_missing))


def _has_target(view: View | None) -> bool:
    return not (view and view.needs and view.needs.task == "none")


def _takes_documents(view: View | None) -> bool:
    return bool(view and view.needs and view.needs.text == "documents")


def _check_size(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        template = N_("The box takes at most {n} characters. Upload a larger table, and open it in a lab.")
        raise InputError(template, n=MOST_CHARACTERS)
    if text.count("=") + text.count(":") > MOST_NAMES:
        raise InputError(N_("The box takes at most {n} names with “=” or “:” after them."), n=MOST_NAMES)
    for number, line in enumerate(text.splitlines(), 1):
        if len(line) > MOST_LINE_CHARACTERS:
            raise refusal(number, N_("It can have at most {n} characters."), n=MOST_LINE_CHARACTERS)
