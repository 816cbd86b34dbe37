"""Ranking what can be found, in both languages at once.

A query is a list of wants. An entry earns each want's rarity, times the weight of the best place where it has it.
"""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from threading import Lock

import numpy as np
from numpy.typing import NDArray

from byhand.i18n import LANGUAGES, speaking

from . import terms
from .entries import LAB, QUESTION, VIEW, Entry, every_entry
from .spelling import Vocabulary
from .terms import Units

LONGEST_QUERY = 120  # characters

# The weight of a term by where an entry has it. In a name or a title it counts for more, the fewer stand beside it.
_IN_NAME = 0.8
_IN_TITLE = 0.8
_FOR_BREVITY = 0.3
_IN_SETTING = 0.5
_IN_TEXT = 0.3
_AGAIN = 0.15  # of the weight of each other place that has it too

# A want's share, where a whole word is 1.
_LITERAL = 0.35  # the very words of a phrase that has synonyms, all together
_PAIR = 0.7
_CHARACTER = 0.2

_EXACT = 2.0  # added to a score of about 1, where the query is one of the entry's names or its title
_SYNONYM = 0.25  # where it is a synonym of one
_TITLED = 0.5  # more for a lab or a view, where it means what the title does
_ASKED = 1.25  # for questions, where the query is put as one
_LEAST_MET = 0.45  # of what the query wants
_LEAST_OF_BEST = 0.15
_FORMULA = re.compile(r"\$[^$]*\$")
_BUILDING = Lock()


@dataclass(frozen=True)
class _Want:
    trust: Mapping[str, float]  # in each term that would meet it
    share: float


class Index:
    def __init__(self, by_language: Mapping[str, Sequence[Entry]]) -> None:
        """Each language has the same entries in the same order."""
        self._entries = by_language
        self._prior = np.array([entry.kind.prior for entry in by_language["en"]])
        self._is_question = np.array([entry.kind is QUESTION for entry in by_language["en"]])
        self._weights: dict[str, dict[int, float]] = defaultdict(dict)
        self._called: dict[Units, set[int]] = defaultdict(set)
        self._titled: dict[Units, set[int]] = defaultdict(set)
        phrases = [phrase for group in terms.synonyms() for phrase in group]
        words = terms.telling_words(" ".join(phrases))
        for entries in by_language.values():
            for at, entry in enumerate(entries):
                words += self._add(at, entry)
                phrases += entry.names
        self._vocabulary = Vocabulary(words, map(terms.telling_words, phrases))

    def _add(self, at: int, entry: Entry) -> list[str]:
        """Returns the entry's words."""
        for name in (entry.title, *entry.names):
            self._called[tuple(terms.words_of(name))].add(at)
            self._called[_meaning(terms.units_of(name))].add(at)
        if entry.kind in (LAB, VIEW):
            self._titled[_meaning(terms.units_of(entry.title))].add(at)
        prose = _FORMULA.sub(" ", entry.text)
        places = [
            _weighed([entry.title, entry.asks], _IN_TITLE, _FOR_BREVITY),
            _weighed(entry.names, _IN_NAME, _FOR_BREVITY),
            _weighed([entry.setting], _IN_SETTING),
            _weighed([prose], _IN_TEXT),
        ]
        for term in set().union(*places):
            best, *others = sorted((place.get(term, 0) for place in places), reverse=True)
            self._weights[term][at] = max(best + _AGAIN * sum(others), self._weights[term].get(at, 0))
        return terms.telling_words(" ".join([entry.title, entry.asks, *entry.names, entry.setting, prose]))

    def search(self, query: str, language: str) -> list[Entry]:
        """Best first, as they are written in `language`."""
        query = query[:LONGEST_QUERY]
        words = self._vocabulary.respaced(terms.telling_words(query) or terms.words_of(query))
        if not words:
            return []
        guesses = [self._guesses(word, is_last=at == len(words)) for at, word in enumerate(words, 1)]
        units = _likeliest(words, guesses)
        scores = self._scores(list(_wants(units, guesses)))
        scores[list(self._called.get(_meaning(units), ()))] += _SYNONYM
        scores *= self._prior
        if terms.is_a_question(query):
            scores[self._is_question] *= _ASKED
        scores[scores < _LEAST_OF_BEST * scores.max()] = 0
        scores[list(self._titled.get(_meaning(units), ()))] += _TITLED
        scores[list(self._called.get(tuple(terms.words_of(query)), ()))] += _EXACT
        return [self._entries[language][at] for at in np.argsort(-scores, kind="stable") if scores[at] > 0]

    def _guesses(self, word: str, *, is_last: bool) -> dict[str, float]:
        stems: dict[str, float] = {}
        for guess, trust in self._vocabulary.guesses(word, is_last=is_last).items():
            stems.setdefault(terms.stem(guess), trust)
        return stems

    def _scores(self, wants: list[_Want]) -> NDArray[np.float64]:
        count = len(self._prior)
        earned, met, wanted = np.zeros(count), np.zeros(count), 0.0
        for want in wants:
            weights = np.zeros(count)
            for term, trust in want.trust.items():
                having = self._weights.get(term, {})
                at = list(having)
                weights[at] = np.maximum(weights[at], trust * np.array(list(having.values())))
            # What no entry has is a slip or beside the point, so it is worth as little as what all have.
            worth = want.share * math.log(1 + count / (np.count_nonzero(weights) or count))
            earned += worth * weights
            met += worth * (weights > 0)
            wanted += worth
        share = met / wanted
        return np.where(share >= _LEAST_MET, earned / wanted * share, 0.0)


def _weighed(texts: Sequence[str], weight: float, for_brevity: float = 0) -> dict[str, float]:
    """Each term by the shortest of the texts that has it."""
    longest_first = sorted(filter(None, map(terms.units_of, texts)), key=len, reverse=True)
    return {
        term: weight + for_brevity / math.sqrt(len(units)) for units in longest_first for term in terms.terms_of(units)
    }


def _phrases(units: Units) -> Iterator[tuple[int, int, str]]:
    """From left to right, the start, end and concept of each longest phrase. A unit that is in none has no concept."""
    start = 0
    while start < len(units):
        end, concept = max(terms.concepts_at(units, start), default=(start + 1, ""))
        yield start, end, concept
        start = end


def _likeliest(words: list[str], guesses: list[dict[str, float]]) -> Units:
    """A guess that completes a phrase wins: "forst" is nearest to "first", but not after "random"."""
    units = tuple(next(iter(guessed), word) for guessed, word in zip(guesses, words, strict=True))
    for at, guessed in enumerate(guesses):
        if guessed and max(guessed.values()) < 1:
            readings = [(*units[:at], guess, *units[at + 1 :]) for guess in guessed]
            units = min(readings, key=lambda reading: len(list(_phrases(reading))))
    return units


def _meaning(units: Units) -> Units:
    """Equal for two names that differ only by synonyms, endings and order."""
    return ("=", *sorted(concept or units[start] for start, _end, concept in _phrases(units)))


def _wants(units: Units, guesses: list[dict[str, float]]) -> Iterator[_Want]:
    before = ""  # the character before, where that is in no phrase
    for start, end, concept in _phrases(units):
        unit = units[start]
        if concept:
            rivals = guesses[start] if end == start + 1 else {}  # a half-typed word may become another
            yield _Want({**rivals, concept: guesses[start].get(unit, 1)}, 1)
            literal = terms.pairs_in(units[start:end]) or units[start:end]
            yield from (_Want({term: 1}, _LITERAL / len(literal)) for term in literal)
        elif terms.is_chinese(unit):
            yield _Want({unit: 1}, _CHARACTER)
            if before:
                yield _Want({before + unit: 1}, _PAIR)
        else:
            yield _Want(guesses[start], 1)
        before = unit if terms.is_chinese(unit) and not concept else ""


@cache
def _index() -> Index:
    by_language = {}
    for code in LANGUAGES:
        with speaking(code):
            by_language[code] = every_entry()
    return Index(by_language)


def search(query: str, language: str = "en") -> list[Entry]:
    """The first search builds the index, from declarations alone."""
    with _BUILDING:
        index = _index()
    return index.search(query, language)
