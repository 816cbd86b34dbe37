"""Finding the level of a text column that a visitor means by a typed word."""

from collections.abc import Sequence

from byhand.data.datasets import datasets
from byhand.data.reader.labels import label_key, truth_values
from byhand.engine.errors import InputError
from byhand.i18n import N_


def level_meant(text: str, levels: Sequence[str], dataset: str = "") -> int | None:
    """Case, spacing and width do not count, `yes` is `True`, and a textbook's levels answer in either language."""
    if text in levels:
        return levels.index(text)
    chinese = datasets()[dataset].chinese if dataset in datasets() else {}
    translations = {**chinese, **{word: english for english, word in chinese.items()}}
    found = [k for k, level in enumerate(levels) if _key(text) in (_key(level), _key(translations.get(level, level)))]
    if not found and (truth := truth_values([*levels, text])):
        found = [k for k, level in enumerate(levels) if truth[level] == truth[text]]
    if len(found) > 1:
        template = N_("“{text}” could be any of {levels}. Type it as the table does.")
        raise InputError(template, text=text, levels=[levels[k] for k in found])
    return found[0] if found else None


def _key(label: str) -> str:
    return label_key(label.replace("’", "'")).strip("'\"‘“”")
