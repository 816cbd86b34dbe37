"""Bring the Chinese catalogues in line with the source: `python -m byhand.i18n.update [area ...]`.

A lab topic is an area of its own, with its engine family; all other text is in `app`. New strings arrive with an
empty `msgstr`, and strings that the source no longer has are dropped.
"""

import io
import sys
from pathlib import Path

from babel.messages import Catalog, extract, pofile

from .comments import shown_prose
from .translate import CATALOGUES

ROOT = CATALOGUES.parent
SOURCES = ("app.py", "ui", "stage", "homework", "guide", "pages", "compare", "figures", "lab", "engine", "data")
TOPICS = (
    "regression",
    "losses",
    "svm",
    "trees",
    "ensembles",
    "clustering",
    "bayes_knn",
    "evaluation",
    "projection",
    "networks",
)
FAMILIES = {
    "linear": "regression",
    "descent": "regression",
    "information": "losses",
    "bayes": "bayes_knn",
    "neighbors": "bayes_knn",
    "components": "projection",
    "discriminant": "projection",
    "perceptron": "networks",
}


def area_of(path: Path) -> str:
    names = (FAMILIES.get(part, part) for part in path.with_suffix("").parts)
    return next((name for name in names if name in TOPICS), "app")


def marked_strings() -> dict[str, list[str]]:
    """Every `_` and `N_` string, and comment on show, by area. One that `app` has too is listed there alone."""
    found: dict[str, dict[str, None]] = {area: {} for area in ("app", *TOPICS)}
    for source in SOURCES:
        for path in [ROOT / source] if source.endswith(".py") else sorted((ROOT / source).rglob("*.py")):
            for _line, text, _comments, _context in extract.extract_from_file("python", path, {"_": None, "N_": None}):
                found[area_of(path.relative_to(ROOT))][str(text)] = None
    for path, text in shown_prose(ROOT):
        found[area_of(path.relative_to(ROOT))][text] = None
    return {area: [t for t in texts if area == "app" or t not in found["app"]] for area, texts in found.items()}


def translations(area: str) -> dict[str, str]:
    path = CATALOGUES / "zh" / f"{area}.po"
    entries = pofile.read_po(io.BytesIO(path.read_bytes())) if path.exists() else ()
    return {str(entry.id): str(entry.string) for entry in entries if entry.id and entry.string}


def write(area: str, entries: dict[str, str]) -> None:
    catalogue = Catalog(locale="zh")
    for text, translation in entries.items():
        catalogue.add(text, translation).flags.clear()
    body = io.BytesIO()
    pofile.write_po(body, catalogue, width=0, omit_header=True)
    header = b'msgid ""\nmsgstr "Content-Type: text/plain; charset=utf-8\\n"\n\n'
    (CATALOGUES / "zh" / f"{area}.po").write_bytes(header + body.getvalue())


def main(areas: list[str]) -> None:
    strings = marked_strings()
    known = {text: translation for area in strings for text, translation in translations(area).items()}
    for area in areas or strings:
        own = known | translations(area)
        write(area, {text: own.get(text, "") for text in strings[area]})
        print(f"{area}: {sum(text not in own for text in strings[area])} of {len(strings[area])} to translate")


if __name__ == "__main__":
    main(sys.argv[1:])
