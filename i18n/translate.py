"""gettext lookup. The language belongs to the visitor, so it lives in a ContextVar and is never installed."""

import gettext
import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, lru_cache
from numbers import Real
from pathlib import Path
from string import Formatter
from typing import Any, Protocol

from .numbers import fmt

LANGUAGES = {"en": "EN", "zh": "中文"}
CATALOGUES = Path(__file__).parent

language: ContextVar[str] = ContextVar("language", default="en")


class Reported(Protocol):
    """A note or an error from `engine` or `data`: an English template and its values."""

    @property
    def template(self) -> str: ...
    @property
    def values(self) -> Mapping[str, Any]: ...


def N_(template: str) -> str:
    """Mark text for the catalogue now, to be translated with `_` when it is shown."""
    return template


def _(template: str, /, **values: Any) -> str:
    """Translate `template` and fill in `values`. Numbers go through `fmt`, and lists are joined."""
    text = _catalogue(language.get()).gettext(template) if template else ""
    if not values:
        return text
    return "".join([words + _field(values[name], spec) if name else words for words, name, spec in _pieces(text)])


def say(reported: Reported) -> str:
    return _(reported.template, **reported.values)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


@lru_cache(maxsize=4096)
def _pieces(text: str) -> list[tuple[str, str | None, str]]:
    """Each stretch of words, with the name and the format of the field that follows it."""
    return [(words, name, spec or "") for words, name, spec, _conversion in Formatter().parse(text)]


def _field(value: Any, spec: str) -> str:
    if isinstance(value, str):
        return format(value, spec)
    if isinstance(value, list | tuple):
        return ("、" if language.get() == "zh" else ", ").join(_field(one, spec) for one in value)
    return fmt(value) if isinstance(value, (int, float, Real)) and not spec else format(value, spec)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    """All of a language's .po files as one catalogue, compiled in memory so that no build step can go stale."""
    merged = gettext.NullTranslations()
    for path in sorted((CATALOGUES / code).glob("*.po")):
        from babel.messages import mofile, pofile  # English needs neither

        compiled = io.BytesIO()
        mofile.write_mo(compiled, pofile.read_po(io.BytesIO(path.read_bytes())))
        compiled.seek(0)
        merged.add_fallback(gettext.GNUTranslations(compiled))
    return merged
