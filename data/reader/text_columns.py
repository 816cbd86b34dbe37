"""Columns of labels, booleans and prose, and those that stay text until a question is answered."""

from collections.abc import Collection, Mapping
from dataclasses import replace

import pandas as pd

from ..column_types import ColumnType
from ..messages import N_, Note, TableError
from ..table import Question
from ..text import TEXT
from .cells import Cells, Typed, about_codes
from .labels import Case, case_of, respellings, truth_values
from .missing import label_codes, missing_words, written_codes

_RESPELLED = N_("“{column}”: cells given their label's usual spelling: {n}, such as {examples} (row {rows}).")
_EITHER = N_("“{column}”: is {example} {first} or {second}? The file cannot tell, so it is text until you choose.")
_WHICH = N_("“{column}”: what is {example}? The file cannot tell, so it is text until you choose.")
_CASE = {
    Case.MAY_MATTER: N_("“{column}”: are {first} and {second} two labels, or one? They are two until you choose."),
    Case.MAY_BE_A_SLIP: N_("“{column}”: are {first} and {second} one label, or two? They are one until you choose."),
}


def as_found(cells: Cells) -> Typed:
    return _typed(cells, None, None)


def as_asked(cells: Cells, asked: ColumnType) -> Typed:
    if asked.kind == "verbatim":
        return Typed(
            cells.name, str(asked), cells.all.mask(cells.all.isin(written_codes(asked.missing or ()) | {""})).array
        )
    return _typed(cells, asked.kind, asked.missing)


def _typed(cells: Cells, kind: str | None, missing: tuple[float, ...] | None) -> Typed:
    words, counts = _words(cells)
    codes = label_codes(counts) if missing is None else missing
    if codes:
        words, counts = _words(cells, written_codes(codes))
    if kind in (None, "boolean") and (truth := truth_values(counts, is_known=bool(kind))) is not None:
        typed = _booleans(cells, words, counts, truth)
    elif kind == "boolean":
        raise TableError(N_("“{column}” holds more than yes and no, so it cannot be boolean."), column=cells.name)
    else:
        typed = _labels(cells, words, counts, kind)
    found = ColumnType(typed.type)
    if codes and missing is None and not typed.question:  # an answer here would settle the letter case too
        typed.question = about_codes(cells.name, codes, found)
    typed.type = str(replace(found, missing=codes or missing))
    return typed


def unsettled(cells: Cells, example: str, answers: Mapping[str, str]) -> Typed:
    """`answers` has what the example would become under each type."""
    first, second, *more = answers.values()
    note = Note(_WHICH, column=cells.name, example=example)
    if not more and not isinstance(second, Note):
        note = Note(_EITHER, column=cells.name, example=example, first=first, second=second)
    typed = _labels(cells, *_words(cells), "text-cased")
    typed.question = Question(cells.name, note, answers, withholds=True)
    return typed


def has_words(cells: Cells) -> bool:
    return bool(_words(cells)[1])


def _words(cells: Cells, codes: Collection[str] = ()) -> tuple[pd.Series, dict[str, int]]:
    """The cells with the missing ones blanked, and how often each other value occurs."""
    tally = cells.all.value_counts(sort=False)
    counts = dict(zip(tally.index.tolist(), tally.tolist(), strict=True))
    missing = missing_words(counts.keys() - codes if codes else counts).union(codes)
    if "NA" in counts and truth_values(counts.keys() - missing - {"NA"}):
        missing.add("NA")
    words = cells.all.mask(cells.all.isin(missing)) if missing else cells.all
    return words, {label: count for label, count in counts.items() if label not in missing}


def _labels(cells: Cells, words: pd.Series, counts: Mapping[str, int], asked: str | None) -> Typed:
    caseless = respellings(counts, keep_case=False)
    case = case_of(caseless, counts)
    keep_case = asked == "text-cased" or case is Case.MATTERS or (case is Case.MAY_MATTER and not asked)
    usual = respellings(counts, keep_case=True) if keep_case else caseless
    values = words.map(usual).fillna(words).astype(TEXT) if usual else words
    typed = Typed(cells.name, "text-cased" if keep_case else "text", values.array)
    typed.tell_gaps(cells.all[words.isna()])
    if usual:
        typed.tell(_RESPELLED, words[words.isin(set(usual))])
    if case in _CASE and not asked:
        answers = {"text": Note(N_("One label")), "text-cased": Note(N_("Two labels"))}
        second, first = next(pair for pair in caseless.items() if pair[0].split() != pair[1].split())
        typed.ask(_CASE[case], {typed.type: answers[typed.type]} | answers, first=first[:30], second=second[:30])
    return typed


def _booleans(cells: Cells, words: pd.Series, counts: Mapping[str, int], truth: Mapping[str, bool]) -> Typed:
    no, yes = (
        max((word for word in truth if truth[word] == value), key=counts.__getitem__, default=str(value))
        for value in (False, True)
    )
    values = words.map(truth).astype("boolean" if words.hasnans else bool)
    typed = Typed(cells.name, "boolean", values.array, spelling=(no, yes))
    typed.tell_gaps(cells.all[words.isna()])
    if changed := truth.keys() - {no, yes}:
        typed.tell(_RESPELLED, words[words.isin(changed)])
    return typed
