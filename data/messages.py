"""How this package reports: an English template and its values, which the page translates."""

from typing import Any


def N_(template: str) -> str:
    """Mark English text for the page to translate."""
    return template


class Note(str):
    """An English sentence on something that was decided, dropped or filled, which keeps its template and values."""

    template: str
    values: dict[str, Any]

    def __new__(cls, template: str, /, **values: Any) -> "Note":
        joined = {k: ", ".join(map(str, v)) if isinstance(v, list | tuple) else v for k, v in values.items()}
        note = super().__new__(cls, template.format(**joined) if values else template)
        note.template, note.values = template, values
        return note


class TableError(ValueError):
    """A file or table that cannot be used, with the cause."""

    def __init__(self, template: str, /, **values: Any) -> None:
        super().__init__(str(Note(template, **values)))
        self.template, self.values = template, values
