"""What a typed word may stand for: itself, a word that it begins, or one that it misspells."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import takewhile

from rapidfuzz import process
from rapidfuzz.distance import OSA

from .terms import is_chinese, stem

# How far each guess is trusted, where the word itself is 1.
_BEGUN = 0.85
_BEGUN_THOUGH_WHOLE = 0.4
_PER_SLIP = 0.85
_SHORTEST_WITH_A_SLIP = 4  # letters. In a shorter word they may only be out of order
_SHORTEST_WITH_TWO = 7
_MOST_GUESSES = 12


class Vocabulary:
    def __init__(self, words: Iterable[str], phrases: Iterable[list[str]]) -> None:
        """`phrases` may be typed with no spaces, as "kmeans" is."""
        self._counts = Counter(word for word in words if not is_chinese(word))
        english = (phrase for phrase in phrases if len(phrase) > 1 and not any(map(is_chinese, phrase)))
        self._joined = {"".join(phrase): phrase for phrase in english}
        self._stems = {stem(word) for word in self._counts}
        self._sorted = sorted({*self._counts, *self._joined})

    def respaced(self, words: list[str]) -> list[str]:
        """As we write them: "xg boost" as one word, and "randomforest" as two."""
        spaced: list[str] = []
        for word in words:
            joined = spaced[-1] + word if spaced else ""
            if joined in self._counts and joined not in self._joined and not word.isdigit():
                spaced[-1] = joined
            else:
                meant = word if self._knows(word) else next(iter(self.guesses(word, is_last=False)), word)
                spaced += self._joined.get(meant, [word])
        return spaced

    def guesses(self, word: str, *, is_last: bool) -> dict[str, float]:
        """With the trust in each, likeliest first. The last word of a query may be half typed."""
        if is_chinese(word) or word.isdigit():
            return {word: 1.0}
        if self._knows(word):
            begun = self._begun(word) if is_last else []
            return {word: 1.0} | {other: _BEGUN_THOUGH_WHOLE for other in begun if other != word}
        found = dict(self._misspelt(word, self._sorted)) | dict.fromkeys(self._begun(word), _BEGUN)
        if not found and len(word) > _SHORTEST_WITH_A_SLIP:
            beginnings = [other[: len(word)] for other in self._sorted]
            found = {other: _BEGUN * trust for other, trust in self._misspelt(word, beginnings)}
        likeliest = sorted(found, key=lambda other: (-found[other], -self._counts[other]))
        return {other: found[other] for other in likeliest[:_MOST_GUESSES]}

    def _knows(self, word: str) -> bool:
        return is_chinese(word) or stem(word) in self._stems

    def _begun(self, word: str) -> list[str]:
        later = self._sorted[bisect_left(self._sorted, word) :]
        begun = takewhile(lambda other: other.startswith(word), later)
        return sorted(begun, key=lambda other: -self._counts[other])[:_MOST_GUESSES]

    def _misspelt(self, word: str, spellings: list[str]) -> Iterator[tuple[str, float]]:
        """A slip is a letter added, lost or changed, or two swapped. `spellings` has one for each known word."""
        most = 2 if len(word) >= _SHORTEST_WITH_TWO else 1
        for other, slips, at in process.extract(word, spellings, scorer=OSA.distance, score_cutoff=most, limit=None):
            if len(word) >= _SHORTEST_WITH_A_SLIP or sorted(word) == sorted(other):
                yield self._sorted[at], _PER_SLIP**slips
