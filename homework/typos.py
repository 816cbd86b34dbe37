"""Labels in a typed table that look like slips of the hand, as “Yse” does among several “Yes”."""

import os
import unicodedata

from byhand.data import Note, Table
from byhand.i18n import N_

_SHORTEST = 3  # letters: S and M, or No and Na, differ by one on purpose
_MOST_TOLD = 5


def typos_in(table: Table) -> list[Note]:
    template = N_("“{text}” occurs once in “{column}”, and counts as a value of its own. Did you mean “{level}”?")
    notes = []
    for column in table.frame.select_dtypes(exclude=["number", "bool", "boolean"]):
        counts = table.spelled[column].dropna().astype(str).value_counts()
        common = counts.index[counts > 1].tolist()
        for label in counts.index[counts == 1].tolist():
            if meant := next((other for other in common if _is_typo(label.casefold(), other.casefold())), None):
                notes.append(Note(template, text=label, column=column, level=meant))
            if len(notes) == _MOST_TOLD:
                return notes
    return notes


def _is_typo(typed: str, meant: str) -> bool:
    """One letter is added, dropped or changed, or two are swapped. Another digit, sign or ideograph is another word."""
    if abs(len(typed) - len(meant)) > 1 or max(len(typed), len(meant)) < _SHORTEST:
        return False
    for _end in ("front", "back"):
        shared = len(os.path.commonprefix([typed, meant]))  # noqa: RUF071 - letter by letter is what is wanted
        typed, meant = typed[shared:][::-1], meant[shared:][::-1]
    is_one_step = max(len(typed), len(meant)) == 1 or (len(typed) == 2 and typed == meant[::-1])
    return is_one_step and all(unicodedata.category(letter) == "Ll" for letter in typed + meant)
