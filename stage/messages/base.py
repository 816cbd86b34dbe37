"""What every message is."""

import re
from typing import ClassVar

import msgspec

from byhand.lab import Lab
from byhand.pages import find

from ..state import Box, State


def _tag(class_name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "-", class_name).lower()


class Message(msgspec.Struct, frozen=True, kw_only=True, tag=_tag):
    """One thing that the user did. In JSON, `TryPreset` is {"type": "try-preset", …}."""

    quiet: ClassVar[bool] = False  # what the page said about the message before stays

    def apply(self, state: State) -> State:
        """The next state. Raises one of USER_ERRORS to refuse."""
        raise NotImplementedError


class Typed(Message, frozen=True, kw_only=True):
    """Text for a box. If it is refused, it stays in the box with the reason."""

    text: str = ""

    @property
    def box(self) -> Box:
        raise NotImplementedError


def lab_at(key: str) -> Lab:
    return find(key)[1]
