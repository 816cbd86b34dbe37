"""By Hand: classical machine learning, worked step by step on your own data."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from .api import Work, work

__all__ = ["Work", "work"]


def __getattr__(name: str) -> Any:
    """The labs take a second to import, which `byhand.engine` and the command must not wait for."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from . import api

    return getattr(api, name)
