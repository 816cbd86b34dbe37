"""The views by the chapters of three textbooks. `books.toml` has them."""

import tomllib
from functools import cache
from pathlib import Path

import msgspec

from byhand.i18n import language
from byhand.lab import Lab, View
from byhand.pages import find


class Titled(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    en: str
    zh: str

    @property
    def title(self) -> str:
        return self.zh if language.get() == "zh" else self.en


class Chapter(Titled, frozen=True):
    number: int
    labs: tuple[str, ...] = ()  # "topic/lab" for all its views, or "topic/lab/view"

    @property
    def views(self) -> dict[Lab, list[View]]:
        found: dict[Lab, list[View]] = {}
        for key in self.labs:
            lab, views = views_at(key)
            found.setdefault(lab, []).extend(views)
        return found


class Book(Titled, frozen=True):
    id: str
    names: str  # to find it by, split by commas
    chapters: tuple[Chapter, ...]


class Outside(Titled, frozen=True):
    """Views that none of the books has. The title says why."""

    labs: tuple[str, ...]


class Shelf(msgspec.Struct, frozen=True):
    books: tuple[Book, ...]
    outside: tuple[Outside, ...]


@cache
def shelf() -> Shelf:
    return msgspec.convert(tomllib.loads(Path(__file__).with_name("books.toml").read_text("utf-8")), Shelf)


def views_at(key: str) -> tuple[Lab, list[View]]:
    path, lab_id, *view_id = key.split("/")
    lab = find(f"{path}/{lab_id}")[1]
    return lab, [view for view in lab.views if view_id in ([], [view.id])]
