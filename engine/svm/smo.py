"""Sequential minimal optimisation: climb the SVM's dual W(α) by two multipliers at a time, as Platt and Li Hang do."""

from collections.abc import Iterator
from dataclasses import replace

from ..arrays import Floats
from .box import Box
from .dual import DualStep, Pair, Stop
from .gram import Gram


def smo_steps(K: Gram, y: Floats, C: float, alpha: Floats, E: Floats, tol: float, cap: int) -> Iterator[DualStep]:
    """Eᵢ = Σₖ αₖyₖKᵢₖ − yᵢ leaves out b, which cancels in Eᵢ − Eⱼ. A fresh start has α = 0 and E = −y.

    αⱼ must stay between L and H. They are measured from αⱼ, so that a small step keeps its digits beside a large α.
    """
    box = Box(K, y, C, alpha)  # 0 ≤ α ≤ C
    pair = None
    for number in range(cap + 1):
        worst = box.worst_kkt_violator(E)
        stop: Stop = "converged" if worst.violation < tol else "cap" if number == cap else ""
        yield (step := DualStep(number, pair, y, C, alpha, E, worst.violation, stop))
        if stop:
            return
        if box.pairs_are_zigzagging():  # a short cut that the books do not take
            pair = None
            alpha, E = box.move_free_points_together(E)
        else:
            i, j = worst.i, box.best_partner(worst)
            eta = max(K(j, j) - 2 * K(i, j) + K(i, i), K.least_eta(i))
            if y[i] != y[j]:
                to_L = max(-alpha[j], -alpha[i])  # L = max(0, αⱼ − αᵢ)
                to_H = min(C - alpha[j], C - alpha[i])  # H = min(C, C + αⱼ − αᵢ)
            else:
                to_L = max(-alpha[j], alpha[i] - C)  # L = max(0, αⱼ + αᵢ − C)
                to_H = min(C - alpha[j], alpha[i])  # H = min(C, αⱼ + αᵢ)
            delta = min(max(y[j] * (E[i] - E[j]) / eta, to_L), to_H)  # the best change of αⱼ, clipped
            pair = Pair.of(i, j, E, eta, alpha, to_L, to_H, delta)
            alpha = box.add({j: delta, i: -y[i] * y[j] * delta})  # which keeps Σαy = 0
            E = E + y[j] * delta * (K.row(j) - K.row(i))
        if box.rounding_swamps_the_margin():
            yield replace(step, stop="rounding")
            return
