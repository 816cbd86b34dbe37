"""Huffman's code: merge the two least likely groups until one is left."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Ints
from .measures import as_distribution


@dataclass(frozen=True)
class Merge:
    """Nodes 0 … K − 1 are the outcomes, and each merge makes the next node."""

    node: int
    children: tuple[int, int]  # the branches labelled 0 and 1; the first is the likelier
    weights: tuple[float, float]
    weight: float
    waiting: dict[int, float]  # the groups that there were to choose from, with their probabilities
    words: tuple[str, ...]  # each outcome's code word so far: it grows from its last bit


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
    waiting = {k: weight for k, weight in enumerate(P.tolist()) if weight > 0}
    members, words = {k: [k] for k in waiting}, [""] * len(P)
    for node in range(len(P), len(P) + len(waiting) - 1):
        # Twelve digits, so that 0.1 + 0.2 ties with 0.3 as it does on paper.
        rounded = {k: float(f"{weight:.12g}") for k, weight in waiting.items()}
        zero, one = sorted(heapq.nsmallest(2, rounded, key=rounded.__getitem__), key=lambda k: -rounded[k])
        for bit, child in (("0", zero), ("1", one)):
            for k in members[child]:
                words[k] = bit + words[k]
        weights = waiting[zero], waiting[one]
        yield Merge(node, (zero, one), weights, sum(weights), waiting, tuple(words))
        members[node] = members.pop(zero) + members.pop(one)
        waiting = {k: weight for k, weight in waiting.items() if k not in (zero, one)} | {node: sum(weights)}


def huffman_code(p: ArrayLike) -> Code:
    P = as_distribution(p)
    merges = tuple(huffman_steps(P))
    words = merges[-1].words if merges else ("",) * len(P)
    lengths = np.array([len(word) for word in words])
    with np.errstate(divide="ignore"):
        return Code(merges, words, lengths, 0 - np.log2(P), float(P @ lengths))
