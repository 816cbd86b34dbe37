"""The settings that the box itself states, such as `k = 2`, as the link text of their controls."""

from byhand.data.reader.labels import label_key, truth_values
from byhand.engine.errors import InputError
from byhand.i18n import LANGUAGES, N_, _, say, speaking
from byhand.lab import Choice, Control, Givens, Grid, Matrix, Switch, Text
from byhand.lab.controls import format_number
from byhand.lab.method import Texts, symbol_of
from byhand.lab.typed import csv_line

from .methods import Offer, case_control, is_case


def settings_stated(offer: Offer, givens: Givens) -> dict[str, str]:
    """Raises InputError, with the line, for one that its control refuses."""
    decided = dict(offer.method.read(givens))
    controls, stated = offer.controls, {}
    if givens.case and (control := case_control(offer.view)):
        stated[control.name] = csv_line(givens.case) if is_case(control) else " ".join(givens.case)
    for name, rows in givens.named.items():
        if name in controls and name not in decided:
            stated[name] = _link_text(controls[name], rows, givens)
    for name, text in (stated | decided).items():
        control = offer.lab.control(name)
        try:
            control.parse(text)
        except InputError as error:
            reason = _("“{name}” was not used. {reason}", name=_(control.label), reason=say(error))
            if name not in givens.lines:
                raise InputError("{reason}", reason=reason) from None
            raise InputError(N_("Line {line}: {reason}"), line=givens.lines[name], reason=reason) from None
    return stated | decided


def _link_text(control: Control, rows: Texts, givens: Givens) -> str:
    cells = [cell for row in rows for cell in row]
    match control:
        case Matrix() | Grid():
            return ";".join(",".join(row) for row in _points_named(cells, givens) or rows)
        case Choice():
            return _option_meant(control, " ".join(cells))
        case Switch() if truth := truth_values(cells[:1], is_known=True):
            return control.format(truth[cells[0]])
        case _ if is_case(control):
            return csv_line(_in_column_order(cells, givens))
        case Text() if control.name == "message":
            return " ".join(cells)
    return ",".join(cells)


def _points_named(cells: list[str], givens: Givens) -> list[list[str]]:
    """The coordinates, for `centres = A, C`."""
    if givens.table is None or givens.names is None:
        return []
    frame = givens.table.frame.set_index(givens.names).select_dtypes("number")
    if not all(cell in frame.index and not cell.isdecimal() for cell in cells):
        return []
    return [[format_number(value) for value in row] for row in frame.loc[cells].to_numpy().tolist()]


def _in_column_order(cells: list[str], givens: Givens) -> list[str]:
    """For `wind = weak, outlook = sunny`."""
    pairs = [cell.partition("=") for cell in cells]
    by_column = {label_key(name): value.strip() for name, equals, value in pairs if equals}
    if givens.table is None or len(by_column) < len(cells):
        return cells
    spellings = ((name, symbol_of(name), name.partition("(")[0].strip()) for name in givens.table.columns)
    keys = (next((key for key in map(label_key, names) if key in by_column), None) for names in spellings)
    ordered = [by_column[key] for key in keys if key is not None]
    if len(ordered) < len(cells):
        template = N_("The new case names a column that the table lacks. Its columns are {columns}.")
        raise InputError(template, columns=list(givens.table.columns))
    return ordered


def _option_meant(control: Choice, text: str) -> str:
    """By its id, or by its label in any language."""
    for code in LANGUAGES:
        with speaking(code):
            for option, label in control.options.items():
                if label_key(text) in (label_key(option), label_key(_(label))):
                    return option
    return text
