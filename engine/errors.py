"""How the engine reports bad input."""

from typing import Any


def N_(template: str) -> str:
    """Mark English text for the page to translate."""
    return template


class InputError(ValueError):
    """Input that cannot be worked on. `template` and `values` name the cause, and the page translates them."""

    def __init__(self, template: str, /, **values: Any) -> None:
        super().__init__(template.format(**values) if values else template)
        self.template = template
        self.values = values
