"""Typed inputs, targets, weights and biases, and the network that they make."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

import numpy as np

from byhand.engine.errors import InputError
from byhand.engine.networks.network import Weights
from byhand.i18n import N_
from byhand.lab import Givens, Text
from byhand.lab.controls import Rows, format_number, parse_number

# As much as can be drawn with its numbers.
MOST_ENDS = 5  # inputs, and outputs
MOST_HIDDEN = 4  # units in a layer
MOST_LAYERS = 2
USUAL_HIDDEN = "2"
_MOST_UNITS = MOST_LAYERS * MOST_HIDDEN + MOST_ENDS
_ONCE = N_("Give {name} once: as a list, or as {name}1, {name}2 and so on.")
_BIAS_COUNT = N_("Give a bias for each of the {layers} layers, or for each of the {units} units. There are {n}.")

# What a sheet calls each given.
NAMED = {
    "x": ("x", "input", "inputs", "输入"),
    "y": ("y", "t", "target", "targets", "目标", "期望输出"),
    "weights": ("w", "W", "weights", "权重", "连接权"),
    "biases": ("b", "bias", "biases", "偏置"),
    "eta": ("eta", "η", "alpha", "α", "lr", "rate", "learning rate", "学习率", "步长"),
    "hidden": ("hidden", "hidden units", "隐层"),
    "f": ("f", "activation", "激活函数"),
    **{f"x{k}": (f"x{k}", f"i{k}") for k in range(1, MOST_ENDS + 1)},
    **{f"y{k}": (f"y{k}", f"t{k}") for k in range(1, MOST_ENDS + 1)},
    **{f"b{k}": (f"b{k}", f"bias {k}") for k in range(1, _MOST_UNITS + 1)},
}


@dataclass(frozen=True)
class Numbers(Text):
    """Numbers, in rows that may differ in length."""

    longest: int = 3000

    def parse(self, text: str) -> str:
        rows_of(super().parse(text))
        return text.strip()


def rows_of(text: str) -> Rows:
    lines = (re.findall(r"[^\s,，\[()（）]+", line) for line in re.split(r"[;；\n\]]", text))
    return tuple(tuple(map(parse_number, cells)) for cells in lines if cells)


def numbers_of(text: str) -> list[float]:
    return [number for row in rows_of(text) for number in row]


def written(weights: Weights) -> dict[str, str]:
    """As the controls take them."""
    rows = (", ".join(map(format_number, row)) for W in weights.W for row in W.T)
    return {"weights": "; ".join(rows), "biases": ", ".join(map(format_number, np.concatenate(weights.b)))}


def sizes_of(inputs: int, outputs: int, hidden: str, weights: str) -> tuple[int, ...]:
    """Weights in rows show the hidden layers themselves. So does a plain list that fits one layer and not `hidden`."""
    rows, count = rows_of(weights), len(numbers_of(weights))
    if len(rows) > 1 and count > len(rows):
        units: Sequence[float] = _shown_by(rows, inputs, outputs)
    else:
        units = numbers_of(hidden)
        if count and count != _count([inputs, *units, outputs]) and not count % (inputs + outputs):
            units = [count // (inputs + outputs)]
    if not (1 <= len(units) <= MOST_LAYERS and all(size in range(1, MOST_HIDDEN + 1) for size in units)):
        template = N_("A network is worked with 1 to {layers} hidden layers, each of 1 to {units} units.")
        raise InputError(template, layers=MOST_LAYERS, units=MOST_HIDDEN)
    return (inputs, *map(int, units), outputs)


def typed_weights(sizes: tuple[int, ...], weights: str, biases: str, otherwise: Weights) -> Weights:
    """Typed weights with no biases have biases of 0."""
    w, b, units = numbers_of(weights), numbers_of(biases), sizes[1:]
    if w and len(w) != _count(sizes):
        template = N_("A {shape} network has {k} weights, and {n} are typed. Retype or clear them.")
        raise InputError(template, shape="-".join(map(str, sizes)), k=_count(sizes), n=len(w))
    if len(b) not in (0, len(units), sum(units)):
        raise InputError(_BIAS_COUNT, layers=len(units), units=sum(units), n=len(b))
    flat = np.split(np.array(w), [*accumulate(before * after for before, after in pairwise(sizes))][:-1])
    W = [part.reshape(size, -1).T for part, size in zip(flat, units, strict=True)] if w else otherwise.W
    every = np.repeat(b, units) if len(b) == len(units) else np.array(b or np.zeros(sum(units)))
    return Weights(W, np.split(every, [*accumulate(units)][:-1]) if w or b else otherwise.b)


def _count(sizes: Sequence[float]) -> float:
    return sum(before * after for before, after in pairwise(sizes))


def _shown_by(rows: Rows, inputs: int, outputs: int) -> list[int]:
    """From the outputs back: a unit's row is as long as the layer before it."""
    sizes, left = [outputs], list(rows)
    while len(left) >= sizes[0] and len(lengths := {len(row) for row in left[-sizes[0] :]}) == 1:
        del left[-sizes[0] :]
        sizes.insert(0, lengths.pop())
    if left or sizes[0] != inputs:
        template = N_(
            "These weights do not lead from {d} inputs to {k} outputs. Give each unit a row, with a weight for each "
            "unit of the layer before, or clear them."
        )
        raise InputError(template, d=inputs, k=outputs)
    return sizes[1:-1]


def read(givens: Givens) -> dict[str, str]:
    """For `Method.read`."""
    named = givens.named
    values = {key: "; ".join(map(", ".join, named[key])) for key in ("weights", "biases") if key in named}
    for key in "xy":
        parts = [name for name in (key, *(f"{key}{k}" for k in range(1, MOST_ENDS + 1))) if name in named]
        if parts not in ([key], [f"{key}{k}" for k in range(1, len(parts) + 1)]) or not parts:
            raise InputError(_ONCE, name=key)
        values[key] = ", ".join(cell for name in parts for row in named[name] for cell in row)
    if "weights" not in values:
        raise InputError(N_("Give the weights, as W1 and W2, or one by one as w1, w2 and so on."))
    keys = {k: f"b{k}" for k in range(1, _MOST_UNITS + 1)}
    numbered = {k: [cell for row in named[key] for cell in row] for k, key in keys.items() if key in named}
    if numbered and "biases" in values:
        raise InputError(_ONCE, name="b")
    if numbered:
        inputs, outputs = (len(numbers_of(values[key])) for key in "xy")
        hidden = ", ".join(cell for row in named.get("hidden", ()) for cell in row) or USUAL_HIDDEN
        values["biases"] = ", ".join(_biases(numbered, sizes_of(inputs, outputs, hidden, values["weights"])[1:]))
    return values


def _biases(numbered: dict[int, list[str]], units: tuple[int, ...]) -> list[str]:
    """b1, b2, … go with the layers, and one that is left out is 0. Past the last layer, they must count the units."""
    are_single = all(len(cells) == 1 for cells in numbered.values())
    if max(numbered) > len(units):
        if not (are_single and list(numbered) == list(range(1, sum(units) + 1))):
            raise InputError(_BIAS_COUNT, layers=len(units), units=sum(units), n=sum(map(len, numbered.values())))
        return [cells[0] for cells in numbered.values()]
    every = []
    for k, size in enumerate(units, 1):
        cells = numbered.get(k, ["0"])
        if len(cells) not in (1, size):
            template = N_("b{k} has {n} numbers. Give one for the whole layer, or one for each of its units: {size}.")
            raise InputError(template, k=k, n=len(cells), size=size)
        every += cells if are_single or len(cells) == size else cells * size
    return every
