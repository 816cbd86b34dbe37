"""What the methods in each lab are usually called. `names.toml` has them."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec

from byhand.i18n import language
from byhand.lab import Lab
from byhand.pages import key_of


class Name(msgspec.Struct, frozen=True, array_like=True):
    en: str
    zh: str
    view: str = ""  # where it is the name of one view's method, and not of the whole lab's

    @property
    def text(self) -> str:
        return self.zh if language.get() == "zh" else self.en


class Names(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    shown: tuple[Name, ...]  # on the map
    also: str = ""  # more to find the lab by, split by commas
    views: dict[str, str] = {}


@cache
def names_by_lab() -> dict[str, Names]:
    return msgspec.convert(tomllib.loads(Path(__file__).with_name("names.toml").read_text("utf-8")), dict[str, Names])


def names_of(lab: Lab) -> Names:
    return names_by_lab().get(key_of(lab), Names(()))
