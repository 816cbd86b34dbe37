"""From messages to a sparse table of word counts."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
import regex
from scipy.sparse import csr_array

from byhand.engine.errors import InputError
from byhand.i18n import N_


def words(text: str) -> list[str]:
    """Lower-case words. Chinese has no spaces between words, so rjieba cuts it."""
    plain = unicodedata.normalize("NFKC", regex.sub("[’‘ʼ´`]", "'", text)).lower()
    # Unlike re's, this \w has the accents and vowel signs that are written on a letter.
    letters = r"[\w--\p{Han}--\p{Variation_Selector}]*"
    word = rf"[\p{{L}}\p{{N}}_]{letters}(?:'[\p{{L}}--\p{{Han}}]{letters})*"
    found = []
    for chinese, other in regex.findall(rf"(?V1)(\p{{Han}}+)|({word})", plain):
        if chinese:
            import rjieba

            found += rjieba.cut(chinese)
        else:
            found.append(other)
    return found


@dataclass(frozen=True, eq=False)
class Corpus:
    vocabulary: dict[str, int]  # each training word's column
    counts: csr_array  # (messages, words)

    @classmethod
    def of(cls, messages: Sequence[str]) -> Self:
        cut = [words(message) for message in messages]
        vocabulary = {word: j for j, word in enumerate(sorted(set().union(*cut)))}
        if not vocabulary:
            raise InputError(N_("The text column has no words in it. Choose another column."))
        return cls(vocabulary, count(cut, vocabulary))


def count(cut: Sequence[Sequence[str]], vocabulary: dict[str, int]) -> csr_array:
    """Words outside the vocabulary are left out."""
    columns = np.array([vocabulary.get(word, -1) for message in cut for word in message], dtype=np.intp)
    rows, known = np.repeat(np.arange(len(cut)), [len(message) for message in cut]), columns >= 0
    return csr_array((np.ones(known.sum()), (rows[known], columns[known])), shape=(len(cut), len(vocabulary)))
