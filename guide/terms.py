"""Text in either language as the terms that a search compares.

unit    an English word's stem, or one Chinese character
term    a unit, two Chinese characters in a row, or a concept
concept "#" and the first of a group of synonyms
"""

import re
import tomllib
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path

import snowballstemmer

Units = tuple[str, ...]

_DATA = tomllib.loads(Path(__file__).with_name("synonyms.toml").read_text("utf-8"))
_WORD = re.compile(r"[a-z0-9]+(?:\.\d+)?(?:\+\+)?|[\u4e00-\u9fff]")
_GREEK = re.compile("[α-ω]")
_ACCENTS_AND_POSSESSIVES = re.compile(r"[\u0300-\u036f]|['’]s\b")
_PLURAL_ABBREVIATION = re.compile("([^aeiouy]{3,})s")  # the stemmer leaves "SVMs" alone
_ASKING = re.compile(r"(?i)\b(why|how|what|when|which|vs|or|differences?)\b|[?？吗]|什么|怎|如何|区别|还是")
_AMERICAN = {"iz": "is", "neighbor": "neighbour", "center": "centre", "lamda": "lambda"}
_SPELLINGS = re.compile("|".join(_AMERICAN))
_FILLER_WORDS = frozenset(_DATA["filler"]["en"].split())
_FILLER_CHINESE = re.compile("|".join(sorted(_DATA["filler"]["zh"].split(), key=len, reverse=True)))


def words_of(text: str) -> list[str]:
    """In lower case and one spelling. A Greek letter is its name, and a Chinese character counts as a word."""
    text = _ACCENTS_AND_POSSESSIVES.sub("", unicodedata.normalize("NFKD", text).casefold())
    text = _GREEK.sub(lambda letter: f" {unicodedata.name(letter[0]).split()[-1].lower()} ", text)
    return _WORD.findall(_SPELLINGS.sub(lambda found: _AMERICAN[found[0]], text))


def telling_words(text: str) -> list[str]:
    """Without "why", "the" and 为什么."""
    return [word for word in words_of(_FILLER_CHINESE.sub(" ", text)) if word not in _FILLER_WORDS]


def is_a_question(text: str) -> bool:
    return bool(_ASKING.search(text))


def is_chinese(word: str) -> bool:
    return not word.isascii()


@lru_cache(maxsize=1 << 14)
def stem(word: str) -> str:
    """A stemmer keeps the word in hand, so visitors cannot share one."""
    if is_chinese(word):
        return word
    if abbreviation := _PLURAL_ABBREVIATION.fullmatch(word):
        return abbreviation[1]
    return str(snowballstemmer.stemmer("english").stemWord(word))


def units_of(text: str) -> Units:
    return tuple(map(stem, telling_words(text)))


def pairs_in(units: Units) -> list[str]:
    return [first + second for first, second in pairwise(units) if is_chinese(first) and is_chinese(second)]


def synonyms() -> list[list[str]]:
    return [[phrase.strip() for phrase in group.split(",")] for group in _DATA["groups"]]


@cache
def _concepts() -> dict[Units, str]:
    return {units_of(phrase): "#" + group[0] for group in synonyms() for phrase in group}


@cache
def _beginnings() -> frozenset[Units]:
    return frozenset(phrase[:length] for phrase in _concepts() for length in range(1, len(phrase) + 1))


def concepts_at(units: Units, start: int) -> Iterator[tuple[int, str]]:
    """Each phrase with synonyms that begins here, as its end and its concept, shortest first."""
    for end in range(start + 1, len(units) + 1):
        phrase = units[start:end]
        if phrase not in _beginnings():
            return
        if phrase in _concepts():
            yield end, _concepts()[phrase]


def terms_of(units: Units) -> set[str]:
    concepts = (concept for start in range(len(units)) for _end, concept in concepts_at(units, start))
    return {*units, *pairs_in(units), *concepts}
