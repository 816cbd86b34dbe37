"""Probabilities with two decimals at most."""

from string import ascii_uppercase

from byhand.i18n import N_

from ..kinds import OWN_LABEL, numbers, usual
from .recipe import Order, Recipe, listed


def _hundredths(order: Order, count: int, step: int = 1) -> list[float]:
    return [share * step / 100 for share in order.dice.shares(100 // step, count)]


def _one(order: Order) -> str | None:
    chances = _hundredths(order, order.size)
    return f"P = ({listed(chances)})" if min(chances) >= 0.05 else None


def _two(order: Order) -> str | None:
    p, q = (_hundredths(order, order.size, 5) for _each in "PQ")
    return f"P = ({listed(p)})\nQ = ({listed(q)})" if sorted(p) != sorted(q) else None


def _letters(order: Order) -> str | None:
    chances = _hundredths(order, order.size)
    is_fit = order.suits(chances, kept=2) and (order.ties or len(set(chances)) == len(chances))
    if not is_fit or min(chances) < 0.03:
        return None
    return "\n".join(f"{letter} {chance}" for letter, chance in zip(ascii_uppercase, chances, strict=False))


def _joint(order: Order) -> str | None:
    chances = _hundredths(order, 2 * order.size, 2)
    top, bottom = chances[: order.size], chances[order.size :]
    apart = max(abs(a / sum(top) - b / sum(bottom)) for a, b in zip(top, bottom, strict=True))
    # Near independence, the answer would be all rounding.
    return f"{listed(top)}\n{listed(bottom)}" if apart > 0.3 else None


_ENTROPY = numbers("entropy", N_("Entropy H(P)"), "H(P) =")

RECIPES = {
    "entropy": Recipe(
        wording=N_("A source gives its outcomes with the probabilities below. Find its entropy."),
        draw=_one,
        sizes=range(3, 9),
        size=4,
        kinds=(numbers("terms", N_("Each outcome's term"), r"-p \,", each=OWN_LABEL), usual(_ENTROPY)),
    ),
    "huffman": Recipe(
        wording=N_("Build a binary Huffman code for the source below, and compare its mean length with the entropy."),
        draw=_letters,
        sizes=range(4, 9),
        size=5,
        kinds=(
            numbers("first-merge", N_("Probability of the group that merge 1 makes"), "p_0 + p_1"),
            usual(numbers("second-merge", N_("Probability of the group that merge 2 makes"), "p_0 + p_1", 1)),
            usual(numbers("length", N_("Mean length of a code word"), "L =")),
            usual(_ENTROPY),
            numbers("efficiency", N_("Efficiency, H(P) / L"), r"\frac{H(P)}{L}"),
        ),
        decides=True,
    ),
    "kl": Recipe(
        wording=N_("P and Q are two distributions over the same outcomes. Measure how far each is from the other."),
        draw=_two,
        sizes=range(3, 7),
        size=3,
        kinds=(
            usual(_ENTROPY),
            usual(numbers("cross-entropy", N_("Cross-entropy H(P, Q)"), "H(P, Q) =")),
            usual(numbers("forward", N_("Divergence KL(P‖Q)"), r"\mathrm{KL}(P")),
            usual(numbers("reverse", N_("Divergence KL(Q‖P)"), r"\mathrm{KL}(Q")),
        ),
    ),
    "mutual-information": Recipe(
        wording=N_("The table is the joint distribution of X and Y. Find how much X tells about Y."),
        draw=_joint,
        sizes=range(2, 5),
        size=2,
        kinds=(
            numbers("entropy-x", N_("Entropy H(X)"), "H(X) ="),
            usual(numbers("entropy-y", N_("Entropy H(Y)"), "H(Y) =")),
            numbers("joint", N_("Joint entropy H(X, Y)"), "H(X, Y) ="),
            usual(numbers("conditional", N_("Conditional entropy H(Y|X)"), "H(Y|X) =")),
            usual(numbers("information", N_("Mutual information I(X; Y)"), "I(X; Y) =")),
        ),
    ),
}
