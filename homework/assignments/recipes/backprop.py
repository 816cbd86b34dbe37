"""One row and a small network's weights, for a step of backpropagation."""

from byhand.i18n import N_

from ..kinds import LAST, OWN_LABEL, numbers, usual
from .recipe import Order, Recipe, listed

_TENTHS = [k / 10 for k in range(-9, 10) if abs(k) > 1]
_HIDDEN = 2


def _network(order: Order) -> str | None:
    """The size is the number of inputs. One hidden sum is above 0, so that a ReLU has something to learn."""
    dice = order.dice
    x = dice.some_of((-1, 0.5, 1, 1.5, 2), order.size)
    W1, b1 = [dice.some_of(_TENTHS, len(x)) for _unit in range(_HIDDEN)], dice.some_of(_TENTHS, _HIDDEN)
    sums = [b + sum(w * one for w, one in zip(row, x, strict=True)) for row, b in zip(W1, b1, strict=True)]
    if max(sums) < 0 or not all(0.15 < abs(z) < 2 for z in sums):
        return None
    given = {"W1": W1, "W2": [dice.some_of(_TENTHS, _HIDDEN)], "b1": b1, "b2": dice.one_of(_TENTHS)}
    lines = [f"x = {listed(x)}", f"y = {dice.whole(0, 1)}", *(f"{name} = {value}" for name, value in given.items())]
    return "\n".join(lines)


RECIPES = {
    "backprop": Recipe(
        wording=N_("Pass the inputs through the network, and update its weights by one step of backpropagation."),
        draw=_network,
        sizes=range(2, 5),
        size=2,
        kinds=(
            numbers("hidden", N_("The hidden units' outputs"), "h_{#} =", each=OWN_LABEL),
            usual(numbers("outputs", N_("The network's outputs"), "o_{#} =", each=OWN_LABEL)),
            usual(numbers("error", N_("Total error"), "E =")),
            usual(numbers("output-deltas", N_("Each output's δ"), r"\delta_{o", each=OWN_LABEL)),
            usual(numbers("hidden-deltas", N_("Each hidden unit's δ"), r"\delta_{h", each=OWN_LABEL)),
            usual(numbers("first-weight", N_("w1 after the update"), "w_{1}^{+}")),
            numbers("weights", N_("The weights after the update"), "w_{#}^{+}", each=OWN_LABEL),
            numbers("error-after", N_("Total error after the update"), "E =", LAST),
        ),
    )
}
