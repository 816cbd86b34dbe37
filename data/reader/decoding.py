"""Bytes to text. chardet scores the encodings, and where it cannot tell them apart, the visitor is asked."""

import io
import re
from collections.abc import Iterator
from itertools import combinations, islice

import chardet

from ..messages import N_, Note, TableError
from ..table import ENCODINGS, Question

_UNICODE = ("ascii", "utf-8-sig", "utf-16-le", "utf-16-be")
_AS_WINDOWS_WRITES = {"big5hkscs": "cp950"}
_CLOSE = 0.4  # of the best match's confidence
_NO_CONFIDENCE = 0.003
_OUR_LANGUAGES = ("cp1252", "gb18030")  # the code pages of English and Chinese come after the browser's own
_PIECE = 16_384  # bytes
_MOST_PIECES = 32
_SHOWN_WORDS = 3
# The second byte of a character may be an ASCII digit or letter.
_FOREIGN_WORD = re.compile(rb"(?<![A-Za-z])[A-Za-z]*+(?:[\x80-\xff]++[0-9@-~]?[A-Za-z]*+)++")
_LOCALES = {
    "cp950": "zh-(tw|hk|mo|hant)",
    "gb18030": "zh",
    "cp932": "ja",
    "cp949": "ko",
    "cp874": "th",
    "cp1250": "pl|cs|sk|hu|sl|hr|bs|ro|sq",
    "cp1251": "ru|uk|be|bg|mk|sr|kk",
    "cp1253": "el",
    "cp1254": "tr|az",
    "cp1255": "he",
    "cp1256": "ar|fa|ur",
    "cp1257": "lt|lv|et",
}
_NOT_TEXT = N_("The file is not text or an Excel workbook. Save the table as CSV or .xlsx.")


def decode(raw: bytes, asked: str | None, locale: str, notes: list[Note], questions: list[Question]) -> tuple[str, str]:
    """The encoding and the text. `locale` says which of several close matches is used until one is chosen."""
    if asked:
        return asked.lower(), _text(raw, asked)
    words = _foreign_words(raw)
    matches = _close_matches(raw, words)
    local = next((name for name, tags in _LOCALES.items() if re.match(rf"(?i)({tags})\b", locale)), None)
    readings: dict[tuple[str, ...], str] = {}
    for encoding in sorted(matches, key=lambda encoding: (encoding != local, encoding not in _OUR_LANGUAGES)):
        readings.setdefault(tuple(word.decode(encoding, "replace") for word in words), encoding)
    encoding = next(iter(readings.values()))
    text = _text(raw, encoding)
    if len(readings) > 1:
        questions.append(_question(readings))
    elif words and not encoding.startswith("utf"):
        template = N_("The text is read as {encoding}. If letters look wrong, choose another encoding.")
        notes.append(Note(template, encoding=encoding))
    return encoding, text


def _foreign_words(raw: bytes) -> list[bytes]:
    """The first words that are not ASCII, once each. Numbers and repeated labels would drown their evidence."""
    if raw.isascii() or b"\0" in raw:  # UTF-16 is judged whole
        return []
    pieces = islice((piece for piece in _pieces(raw) if not piece.isascii()), _MOST_PIECES)
    return list(dict.fromkeys(word for piece in pieces for word in _FOREIGN_WORD.findall(piece)))


def _pieces(raw: bytes) -> Iterator[bytes]:
    """Whole lines, so that no character is cut in two."""
    start, line_end = 0, re.compile(rb"[\r\n]|\Z")
    while start < len(raw) and (end := line_end.search(raw, min(start + _PIECE, len(raw)))):
        yield raw[start : end.end()]
        start = end.end()


def _close_matches(raw: bytes, words: list[bytes]) -> list[str]:
    """The encodings that chardet cannot tell from its best, likeliest first. Of a letter or two it can tell nothing."""
    sample = b" ".join([*words, b""])
    found = chardet.detect_all(
        sample or raw,
        ignore_threshold=True,
        prefer_superset=False,
        compat_names=False,
        include_encodings=[*ENCODINGS, *_UNICODE],
    )
    scores = {_AS_WINDOWS_WRITES.get(name, name): match["confidence"] for match in found if (name := match["encoding"])}
    if not scores:
        raise TableError(_NOT_TEXT)
    if not words:
        return list(scores)[:1]
    least = _CLOSE * max(scores.values()) - _NO_CONFIDENCE - sum(map(len, words)) ** -3.0
    close = (name for name in dict.fromkeys([*scores, *ENCODINGS]) if scores.get(name, 0) >= least)
    return [name for name in close if name != "utf-16" and "\ufffd" not in sample.decode(name, "replace")] or [*scores]


def _question(readings: dict[tuple[str, ...], str]) -> Question:
    """Each answer shows the first words that differ, with one for every pair of readings that those leave alike."""

    def differing(*some: tuple[str, ...]) -> list[int]:
        return [i for i, forms in enumerate(zip(*some, strict=True)) if len(set(forms)) > 1]

    shown = {*differing(*readings)[:_SHOWN_WORDS], *(differing(*pair)[0] for pair in combinations(readings, 2))}
    answers = {name: ", ".join(words[i][:20] for i in sorted(shown)) for words, name in readings.items()}
    template = N_("The file does not say how its letters are encoded. Which is right? The first is in use.")
    return Question("", Note(template), answers, option="encoding")


def _text(raw: bytes, encoding: str) -> str:
    try:
        text = io.TextIOWrapper(io.BytesIO(raw), encoding).read()
        if not text.isascii():
            text.encode()  # a few codecs let half a surrogate pair through
    except (UnicodeError, LookupError):
        template = N_("The text is not {encoding}. Choose its encoding on the Data page.")
        raise TableError(template, encoding=encoding) from None
    if "\0" in text:
        raise TableError(_NOT_TEXT)
    return text.removeprefix("\ufeff")
