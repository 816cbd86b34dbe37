"""gettext lookup. The language belongs to the visitor, so it lives in a ContextVar and is never installed."""

import gettext
import io
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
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
    return _Filler().format(text, **values) if values else text


def say(reported: Reported) -> str:
    return _(reported.template, **reported.values)


@contextmanager
def speaking(code: str) -> Iterator[None]:
    token = language.set(code)
    try:
        yield
    finally:
        language.reset(token)


class _Filler(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, list | tuple):
            return ("、" if language.get() == "zh" else ", ").join(self.format_field(v, format_spec) for v in value)
        if isinstance(value, Real) and not format_spec:
            return fmt(value)
        return format(value, format_spec)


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
