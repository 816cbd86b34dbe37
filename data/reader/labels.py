"""Text columns: labels that are the same but for their spelling, and booleans."""

import re
import unicodedata
from collections.abc import Collection, Mapping
from enum import Enum, auto

_TRUE = frozenset(("true", "t", "yes", "y", "wahr", "vrai", "verdadero", "ja", "oui", "是"))
_FALSE = frozenset(("false", "f", "no", "n", "falsch", "faux", "falso", "nein", "non", "否"))
_MOST_LABELS = 2000  # beyond this the cells are names or prose, not labels
_WIDE_LETTERS = {0xFF01 + k: 0x21 + k for k in range(94)}
_SYMBOL = 2  # letters
_GENOTYPE = re.compile(r"(?:([a-z])/?\1 ?)+")
_INNER_CAPITAL = re.compile("[a-z][0-9]*[A-Z]")


class Case(Enum):
    """What it means that labels differ only in case."""

    MATTERS = auto()
    MAY_MATTER = auto()
    MAY_BE_A_SLIP = auto()
    IS_A_SLIP = auto()


def tidied(label: str) -> str:
    return " ".join(unicodedata.normalize("NFC", label).translate(_WIDE_LETTERS).split())


def label_key(label: str) -> str:
    return tidied(label).casefold()


def respellings(counts: Mapping[str, int], keep_case: bool) -> dict[str, str]:
    """Each label that differs from a commoner one only in spacing, or in case too, with that commoner one."""
    if len(counts) > _MOST_LABELS:
        return {}
    key = tidied if keep_case else label_key
    usual: dict[str, str] = {}
    for label in sorted(counts, key=lambda label: -counts[label]):
        usual.setdefault(key(label), label)
    return {label: usual[key(label)] for label in counts if usual[key(label)] != label}


def case_of(usual: Mapping[str, str], labels: Collection[str]) -> Case:
    """`usual` has the respellings that ignoring case would make."""
    pairs = [pair for pair in usual.items() if tidied(pair[0]) != tidied(pair[1])]
    if not pairs:
        return Case.IS_A_SLIP
    keys = {label_key(label) for label in labels}
    is_short = all(sum(map(str.isalpha, key)) <= _SYMBOL for key in keys)
    if all(_GENOTYPE.fullmatch(label_key(label)) for label, _ in pairs) or (is_short and len(keys) == 1):
        return Case.MATTERS
    if all(_INNER_CAPITAL.search(" ".join(pair)) for pair in pairs):  # mW and MW, but also McDonald and Mcdonald
        return Case.MAY_MATTER
    return Case.MAY_BE_A_SLIP if is_short else Case.IS_A_SLIP  # Co and CO, but also m and M


def truth_values(labels: Collection[str], is_known: bool = False) -> dict[str, bool] | None:
    """Each label as a boolean, if all of them are. A column of F alone, or of N alone, must be known to be one."""
    if len(labels) > 20:
        return None
    keys = {label: label_key(label) for label in labels}
    if not (keys or is_known) or not set(keys.values()) <= _TRUE | _FALSE | {"0", "1"}:
        return None
    truth = {label: key in _TRUE or key == "1" for label, key in keys.items()}
    is_plain = len(set(truth.values())) == 2 or set(keys.values()) <= {"true", "false"}
    return truth if is_plain or is_known else None
