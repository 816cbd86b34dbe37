"""Sequential minimal optimisation: climb the SVM's dual W(α) by two multipliers at a time, as Platt and Li Hang do."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ..arrays import Floats
from .box import Box
from .dual import DualStep, Pair, Stop
from .gram import Gram


def smo_steps(
    K: Gram,
    y: Floats,
    C: float,
    alpha: Floats,
    E: Floats,
    tol: float,
    cap: int,
    by_hand: Sequence[tuple[int, int]] | None = None,
) -> Iterator[DualStep]:
    """Eᵢ = Σₖ αₖyₖKᵢₖ − yᵢ leaves out b, which cancels in Eᵢ − Eⱼ. A fresh start has α = 0 and E = −y.

    αⱼ must stay between L and H. They are measured from αⱼ, so that a small step keeps its digits beside a large α.
    With `by_hand`, those pairs (i, j) are taken first, and then pairs that are easy to find on paper.
    """
    box = Box(K, y, C, alpha, by_hand)  # keeps 0 ≤ α ≤ C, and knows which points can still move
    pair = None
    for number in range(cap + 1):
        worst = box.worst_kkt_violator(E)
        stop: Stop = "converged" if worst.violation < tol and not box.named_pairs else "cap" if number == cap else ""
        yield (step := DualStep(number, pair, y, C, alpha, E, worst.violation, stop))
        if stop:
            return
        if box.pairs_are_zigzagging():  # a short cut that the books do not take
            pair = None
            alpha, E = box.move_free_points_together(E)
        else:
            i, j = box.next_pair(worst, E)  # i breaks KKT the most, and j has the largest (Eᵢ − Eⱼ)² / η
            eta = max(K(j, j) - 2 * K(i, j) + K(i, i), K.least_eta(i))  # above 0, though the points coincide
            if y[i] != y[j]:
                to_L = max(-alpha[j], -alpha[i])  # L = max(0, αⱼ − αᵢ)
                to_H = min(C - alpha[j], C - alpha[i])  # H = min(C, C + αⱼ − αᵢ)
            else:
                to_L = max(-alpha[j], alpha[i] - C)  # L = max(0, αⱼ + αᵢ − C)
                to_H = min(C - alpha[j], alpha[i])  # H = min(C, αⱼ + αᵢ)
            delta = min(max(y[j] * (E[i] - E[j]) / eta, to_L), to_H)  # the best change of αⱼ, clipped
            pair = Pair.of(i, j, E, eta, alpha, to_L, to_H, delta)
            alpha = box.add({j: delta, i: -y[i] * y[j] * delta})  # which keeps Σαy = 0
            E = E + y[j] * delta * (K.row(j) - K.row(i))  # since yᵢΔαᵢ = −yⱼΔαⱼ
        if box.rounding_swamps_the_margin():  # α is so large that a score has no digits left beside 1
            yield replace(step, stop="rounding")
            return


def intercepts(steps: Iterable[DualStep], b: float = 0.0) -> list[float]:
    """Platt's b after each step: the one that puts a free point of the pair on its margin, or else their midpoint."""
    found = []
    for step in steps:
        if step.pair and step.pair.move:
            i, j = step.pair[:2]
            b_i, b_j = (0 - step.errors_without_b.item(k) for k in (i, j))
            b = b_i if step.free[i] else b_j if step.free[j] else (b_i + b_j) / 2
        found.append(b)
    return found
