"""Which nodes of a tree fit in a picture, and where they go."""

import heapq
from collections.abc import Callable, Collection, Container, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from byhand.engine.arrays import Bools, Floats
from byhand.engine.trees.tree import Tree

GAP = 5.0
MORE_WIDTH = 48.0  # of the box that stands for the branches left out


@dataclass(frozen=True, eq=False)
class Layout:
    """A negative entry ~n is one box for the siblings that do not fit, of which n is the next."""

    layers: list[list[int]]
    children: dict[int, list[int]]  # of the opened nodes
    x: dict[int, float]


def arrange(
    tree: Tree,
    top: int,
    split: Bools,
    wanted: Sequence[int],
    rows: int,
    room: float,
    width: Callable[[int], float],
    pruned: Collection[int] = (),
) -> Layout:
    """Open nodes below `top` while they fit in `rows` layers of this `room`: the `wanted` first, then by depth.

    The children that the `pruned` nodes have lost get only the room that is left over. Where branches
    would run together, the lightest node is folded again.
    """
    on_the_way = {node for end in wanted for node in tree.path(end)}
    split, lost = split.copy(), set(pruned)
    while True:
        layers, children = _opened(tree, top, split, on_the_way, rows, room, width, lost)
        layout = Layout(layers, children, _places(layers, children, room, width))
        spare = [node for node in _tangled(layout) if node not in on_the_way]
        if not spare:
            return layout
        lightest = min(spare, key=lambda node: tree.weight[node])
        split[lightest] = False
        lost.discard(lightest)


def _tangled(layout: Layout) -> list[int]:
    """The parents in the first layer where one's branches would run into another's."""
    for layer in layout.layers:
        ends = [[layout.x[one] for one in (node, *layout.children.get(node, ()))] for node in layer]
        opened = [place for place, node in enumerate(layer) if node in layout.children]
        crossing = (max(ends[left]) >= min(ends[right]) - GAP for left, right in pairwise(opened))
        if any(crossing):
            return [layer[place] for place in opened]
    return []


def _opened(
    tree: Tree,
    top: int,
    split: Bools,
    on_the_way: set[int],
    rows: int,
    room: float,
    width: Callable[[int], float],
    pruned: Container[int],
) -> tuple[list[list[int]], dict[int, list[int]]]:
    used, children = [0.0] * (rows + 1), {}
    waiting = [(top in pruned, False, 0, 0.0, top)]
    while waiting:
        is_pruned, _, depth, _, node = heapq.heappop(waiting)
        if not (split[node] or is_pruned) or depth + 1 >= rows:
            continue
        own = tree.children(node).tolist()
        shown = _fitting(own, on_the_way, room - used[depth + 1], width, node in on_the_way)
        if is_pruned and shown != own:
            continue
        if shown:
            children[node] = shown
            used[depth + 1] += sum(width(child) + GAP for child in shown)
            for child in (child for child in shown if child >= 0 and not is_pruned):
                entry = (child in pruned, child not in on_the_way, depth + 1, -tree.weight[child], child)
                heapq.heappush(waiting, entry)
    layers = [[top]]
    while below := [child for node in layers[-1] for child in children.get(node, ())]:
        layers.append(below)
    return layers, children


def _fitting(
    children: list[int], on_the_way: set[int], room: float, width: Callable[[int], float], must: bool
) -> list[int]:
    """All of the children if they fit. If not, and the node `must` open or has very many, a run of them and ~n."""
    if len(children) * MORE_WIDTH < 2 * room and sum(width(child) + GAP for child in children) <= room:
        return children
    if not must and len(children) < 6:
        return []
    start = next((i for i, child in enumerate(children) if child in on_the_way), 0)
    shown: list[int] = []
    room -= MORE_WIDTH + GAP
    for child in children[start:]:
        if (room := room - width(child) - GAP) < 0:
            break
        shown.append(child)
    return [*shown, ~children[(start + len(shown)) % len(children)]] if shown else []


def _places(
    layers: list[list[int]], children: dict[int, list[int]], room: float, width: Callable[[int], float]
) -> dict[int, float]:
    """Ends share the room from left to right, parents stand over their children, and crowded layers are spread."""
    ends, waiting = [], [layers[0][0]]
    while waiting:
        node = waiting.pop()
        waiting += children.get(node, [])[::-1]
        ends += [node] * (node not in children)
    pitch = min(room / len(ends), 170)
    x = {node: room / 2 + (i - (len(ends) - 1) / 2) * pitch for i, node in enumerate(ends)}
    for layer in layers[::-1]:
        wishes = [(x[children[n][0]] + x[children[n][-1]]) / 2 if n in children else x[n] for n in layer]
        x.update(zip(layer, _spread(np.array(wishes), np.array([width(n) + GAP for n in layer]), room), strict=True))
    return x


def _spread(wishes: Floats, widths: Floats, room: float) -> list[float]:
    """Places near the wishes, in order and without overlap: midway between pushing right and pushing left."""
    packed = widths.cumsum() - widths / 2
    slack = wishes - packed
    even = (np.maximum.accumulate(slack) + np.minimum.accumulate(slack[::-1])[::-1]) / 2
    return list((packed + even.clip(0, max(0, room - widths.sum()))).tolist())
