"""Saved experiments, lessons and assignments: one JSON format, which holds data only. See docs/lessons.md."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any

import orjson

from byhand.data import Table
from byhand.data.reader.limits import MAX_BYTES, check_bytes
from byhand.engine.errors import InputError
from byhand.i18n import N_, language, say

from . import address
from .declaration import Lab
from .edits import Edit
from .run import USER_ERRORS, Run, Setup
from .saved_tables import DOCUMENT, Archive, cells_of, check_unpacked, is_archive, packed, tables_of, type_of

VERSION = 4
MOST_PAGES = 200
_ARCHIVED = 3  # the version in which a column's values may be a member of an archive
_ASSIGNED = 4  # the version in which a file may be an assignment
Words = str | Mapping[str, str]  # one text, or a text for each language
Document = dict[str, Any]

DAMAGED = N_("The saved file is damaged at {where}: {what}")


@dataclass(frozen=True, eq=False)
class Experiment:
    setup: Setup
    step: int | None = None
    table: Table | None = None
    table_name: str = ""
    notes: Words = ""
    pinned: "Experiment | None" = None  # the picture that stands beside this one

    @property
    def halves(self) -> list["Experiment"]:
        return [self, self.pinned] if self.pinned else [self]

    @property
    def lacks_table(self) -> bool:
        """Whether it was made with an upload that it does not carry."""
        return self.table is None and Run(self.setup).is_on_upload


@dataclass(frozen=True, eq=False)
class Lesson:
    """A saved experiment is a lesson of one."""

    title: Words
    experiments: Sequence[Experiment]
    assignment: Document | None = None  # its exercises, which `homework` reads. They refer to the experiments.


def check_pages(count: int) -> None:
    if count > MOST_PAGES:
        raise InputError(N_("A lesson can have at most {n} pages."), n=MOST_PAGES)


def in_language(words: Words) -> str:
    return words if isinstance(words, str) else words.get(language.get()) or next(iter(words.values()), "")


def title_of(raw: bytes) -> str:
    """For listing lessons that are known to be sound, without opening their labs."""
    return in_language(orjson.loads(raw)["title"])


def is_saved(raw: bytes) -> bool:
    return is_archive(raw) or raw[:200].removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"{")


def dumps(lesson: Lesson, key_of: Callable[[Lab], str], *, with_tables: bool = True) -> bytes:
    """In the lowest version that holds the lesson, which more programs open."""
    return _written(*_document(lesson, key_of, with_tables))


def file_of(lesson: Lesson, key_of: Callable[[Lab], str]) -> bytes:
    """`dumps`, for a file that is taken away: what would not open again is refused now, while it can be mended."""
    labs = {key_of(item.setup.lab): item.setup.lab for item in lesson.experiments}
    document, tables = _document(lesson, key_of, with_tables=True)
    try:
        _lesson(_validated(_parsed(_json(document))), list(tables.items()), labs.__getitem__)
        check_unpacked(cells=sum(table.frame.size for table in tables))
        raw = _written(document, tables)
        check_bytes(len(raw))
    except USER_ERRORS as error:
        raise InputError(N_("It was not saved, because it would not open again. {reason}"), reason=say(error)) from None
    return raw


def _document(lesson: Lesson, key_of: Callable[[Lab], str], with_tables: bool) -> tuple[Document, dict[Table, str]]:
    """All but the tables, and those with their names."""
    halves = [half for item in lesson.experiments for half in item.halves]
    tables = {half.table: half.table_name for half in halves if half.table and with_tables}

    def entry(item: Experiment) -> dict[str, Any]:
        query = address.write(Run(item.setup, item.table))
        settings = {key: values[0] if len(values) == 1 else values for key, values in query.items() if key != "lab"}
        return {
            "settings": settings,
            "step": item.step,
            "edits": [asdict(edit) for edit in item.setup.edits],
            "table": list(tables).index(item.table) if item.table and with_tables else None,
        } | ({"pinned": entry(item.pinned)} if item.pinned else {})

    experiments = [{"lab": key_of(item.setup.lab), "notes": item.notes} | entry(item) for item in lesson.experiments]
    is_new = any(half.pinned or half.lacks_table or (half.table and not with_tables) for half in halves)
    document = {"format": "byhand", "version": 2 if is_new else 1, "title": lesson.title, "experiments": experiments}
    if lesson.assignment:
        document |= {"version": _ASSIGNED, "assignment": lesson.assignment}
    return document, tables


def _written(document: Document, tables: Mapping[Table, str]) -> bytes:
    members: dict[str, bytes] = {}
    stored: list[dict[str, Any]] = []
    for table, table_name in tables.items():
        columns: list[dict[str, Any]] = []
        for name, values in table.spelled.items():
            member = f"tables/{len(stored)}/{len(columns)}.json"
            members[member] = cells_of(values)
            columns.append({"name": name, "type": type_of(values), "values": member})
        stored.append({"name": table_name, "columns": columns})
    apart = _json(document | {"version": max(document["version"], _ARCHIVED), "tables": stored})
    if len(apart) + sum(map(len, members.values())) > MAX_BYTES:
        return packed({DOCUMENT: apart} | members)
    for column in (column for entry in stored for column in entry["columns"]):
        column["values"] = orjson.Fragment(members[column["values"]])
    return _json(document | {"tables": stored}, 0 if tables else orjson.OPT_INDENT_2)


def _json(document: Document, option: int = 0) -> bytes:
    return orjson.dumps(document, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_APPEND_NEWLINE | option)


def loads(raw: bytes, find: Callable[[str], Lab]) -> Lesson:
    """Raises InputError or TableError unless all of the file can be opened."""
    check_bytes(len(raw))
    archive = Archive(raw) if is_archive(raw) else None
    document = _validated(_parsed(archive.read(DOCUMENT) if archive else raw))
    tables = tables_of(document.get("tables", []), lambda member: archive and _parsed(archive.read(member)))
    return _lesson(document, tables, find)


def _lesson(document: Document, tables: list[tuple[Table, str]], find: Callable[[str], Lab]) -> Lesson:
    pages = [_experiment(entry, tables, find, f"experiments/{i}") for i, entry in enumerate(document["experiments"])]
    return Lesson(document.get("title", ""), pages, document.get("assignment"))


def _parsed(raw: bytes) -> Any:
    try:
        return orjson.loads(raw.removeprefix(b"\xef\xbb\xbf"))
    except orjson.JSONDecodeError as error:
        raise InputError(N_("The saved file is damaged or cut short, at line {line}."), line=error.lineno) from None


def _validated(document: Any) -> Any:
    import jsonschema  # slow to import, and rarely needed

    if not isinstance(document, dict) or document.get("format") != "byhand":
        raise InputError(N_("This JSON file is not a saved experiment or lesson. Tables are read from CSV or Excel."))
    if isinstance(version := document.get("version"), int) and version > VERSION:
        raise InputError(
            N_("The file is of version {version}, from a newer By Hand. Upgrade to open it."), version=version
        )
    if isinstance(pages := document.get("experiments"), list):
        check_pages(len(pages))
    schema = orjson.loads(Path(__file__).with_name("saved.schema.json").read_bytes())
    if fault := jsonschema.exceptions.best_match(jsonschema.Draft202012Validator(schema).iter_errors(document)):
        where = "/".join(map(str, fault.absolute_path)) or "/"
        if fault.validator in ("maxItems", "maxLength"):
            template = N_("In the saved file, {where} is longer than the limit of {most}.")
            raise InputError(template, where=where, most=fault.validator_value)
        raise InputError(DAMAGED, where=where, what=fault.message[-150:])
    return document


def _experiment(entry: Any, tables: list[tuple[Table, str]], find: Callable[[str], Lab], where: str) -> Experiment:
    try:
        lab = find(entry["lab"])
        table, name = (None, "") if entry.get("table") is None else tables[int(entry["table"])]
    except (KeyError, IndexError):
        raise InputError(
            N_("The saved file names a lab or table that does not exist, at {where}."), where=where
        ) from None
    query = {key: [value] if isinstance(value, str) else value for key, value in entry.get("settings", {}).items()}
    found = address.read(lab, query, table)
    if found.complaints:  # 0.1.0 also stored a pair of classes that was left from another target, and not in use
        found = address.read(lab, {key: value for key, value in query.items() if key != "pair"}, table)
    if found.complaints:
        raise InputError(DAMAGED, where=where, what=found.complaints[0])
    edits = (
        Edit(e["kind"], tuple(e.get("rows", ())), tuple(e.get("at", ())), e.get("target"))
        for e in entry.get("edits", ())
    )
    choice = found.setup.choice or lab.view(found.setup.values).default_data
    setup = replace(found.setup, choice=choice, edits=tuple(edits))
    run = Run(setup, table)
    try:
        fits = all(len(edit.at) == len(run.problem.features) for edit in setup.edits if edit.kind != "remove")
    except USER_ERRORS:
        fits = run.is_on_upload and table is None  # that cannot be told until the table is uploaded
    if not fits:
        raise InputError(N_("The saved file has edits that do not fit its data, at {where}."), where=where)
    pinned = None
    if "pinned" in entry:
        pinned = _experiment(entry["pinned"] | {"lab": entry["lab"]}, tables, find, f"{where}/pinned")
    return Experiment(
        setup, entry.get("step"), table if run.is_on_upload else None, name, entry.get("notes", ""), pinned
    )
