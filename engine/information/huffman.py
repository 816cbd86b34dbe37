"""Huffman's code: merge the two least likely groups until one is left."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints
from ..records import Record
from .measures import as_distribution


class Merge(Record):
    """Nodes 0 … K − 1 are the outcomes, and each merge makes the next node."""

    node: int
    children: tuple[int, int]  # the branches labelled 0 and 1; the first is the likelier
    weights: tuple[float, float]
    weight: float
    waiting: tuple[tuple[int, float], ...]  # the groups that there were to choose from, as (node, probability)
    words: tuple[str, ...]  # each outcome's code word so far: it grows from its last bit

    symbols: ClassVar = {"node": "node", "children": "children", "p": "weight", "words": "words"}


@dataclass(frozen=True, eq=False)
class Code:
    merges: tuple[Merge, ...]
    words: tuple[str, ...]  # empty for an outcome with p = 0, and for a certain one
    lengths: Ints
    ideal_lengths: Floats  # −log₂ p
    mean_length: float  # L = Σ p·length, with H ≤ L < H + 1


def huffman_steps(p: ArrayLike) -> Iterator[Merge]:
    """Outcomes that never happen get no word. Ties go to the earlier node, which keeps the longest word short."""
    P = as_distribution(p)
    waiting = {k: p_k for k, p_k in enumerate(P.tolist()) if p_k > 0}  # each group's probability
    members = {k: [k] for k in waiting}
    words = [""] * len(P)
    node = len(P)
    while len(waiting) > 1:
        offered = tuple(waiting.items())
        zero, one = two_least_likely(waiting)
        p_zero, p_one = waiting.pop(zero), waiting.pop(one)
        waiting[node] = p_zero + p_one
        for k in members[zero]:
            words[k] = "0" + words[k]
        for k in members[one]:
            words[k] = "1" + words[k]
        members[node] = members.pop(zero) + members.pop(one)
        yield Merge(node, (zero, one), (p_zero, p_one), waiting[node], offered, tuple(words))
        node += 1


def two_least_likely(groups: dict[int, float]) -> tuple[int, int]:
    """The first two of the groups sorted by probability, with the likelier in front. Ties keep their order."""
    # Twelve digits, so that 0.1 + 0.2 ties with 0.3 as it does on paper.
    rounded = {k: float(f"{p:.12g}") for k, p in groups.items()}
    least, second = heapq.nsmallest(2, rounded, key=rounded.__getitem__)
    return (second, least) if rounded[second] > rounded[least] else (least, second)


def huffman_code(p: ArrayLike) -> Code:
    P = as_distribution(p)
    merges = tuple(huffman_steps(P))
    words = merges[-1].words if merges else ("",) * len(P)
    lengths = np.array([len(word) for word in words])
    with np.errstate(divide="ignore"):
        return Code(merges, words, lengths, 0 - np.log2(P), float(P @ lengths))
