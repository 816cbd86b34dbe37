"""Text columns: labels that are the same but for their spelling, and booleans."""

import unicodedata
from collections.abc import Collection, Mapping

_TRUE = frozenset(("true", "t", "yes", "y", "wahr", "vrai", "verdadero", "ja", "oui", "是"))
_FALSE = frozenset(("false", "f", "no", "n", "falsch", "faux", "falso", "nein", "non", "否"))
_MOST_LABELS = 2000  # beyond this the cells are names or prose, not labels


def label_key(label: str) -> str:
    wide_letters = {0xFF01 + k: 0x21 + k for k in range(94)}
    return " ".join(unicodedata.normalize("NFC", label).translate(wide_letters).casefold().split())


def respellings(counts: Mapping[str, int]) -> dict[str, str]:
    """Each label that differs from a commoner one only in case or spacing, with that commoner one."""
    if len(counts) > _MOST_LABELS:
        return {}
    usual: dict[str, str] = {}
    for label in sorted(counts, key=lambda label: -counts[label]):
        usual.setdefault(label_key(label), label)
    if len(usual) == 1 and len(next(iter(usual))) <= 2:  # the genotypes AA, Aa and aa differ in nothing else
        return {}
    return {label: usual[label_key(label)] for label in counts if usual[label_key(label)] != label}


def truth_values(labels: Collection[str]) -> dict[str, bool] | None:
    """Each label as a boolean, if all of them are. A column of F alone, or of N alone, is not taken as one."""
    if len(labels) > 20:
        return None
    keys = {label: label_key(label) for label in labels}
    if not keys or not set(keys.values()) <= _TRUE | _FALSE | {"0", "1"}:
        return None
    truth = {label: key in _TRUE or key == "1" for label, key in keys.items()}
    return truth if len(set(truth.values())) == 2 or set(keys.values()) <= {"true", "false"} else None
