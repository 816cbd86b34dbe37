"""What a careful student may come to, who rounds on the way."""

from collections.abc import Iterator
from functools import partial
from itertools import product

from .graph import Graph, Known, Node, Quantity, Way
from .shortening import is_same, to_places

PLACES = (2, 3, 4, 5)
_MOST_MIXED = 3  # operands that are each rounded in their own way


def ways_of_rounding(places: tuple[int, ...] = PLACES) -> Iterator[Way]:
    """The operands alone, and then the parts of the line too."""
    for count in places:
        rounded = partial(to_places, places=count)
        yield Way(operand=rounded)
        yield Way(operand=rounded, result=rounded)


def careful_results(graph: Graph, quantity: Quantity, lines: list[Node], known: Known) -> Iterator[float]:
    """From operands rounded to two decimals or more, in this line or in all of `lines`. The likeliest come first."""
    node, entry = quantity
    unrounded = graph.worked(lines, known)[entry]
    yield unrounded
    operands = {one: graph.worked(graph.behind(one.node, known)[0], known)[one.entry] for one in graph.inputs(node)}
    operands |= {one: known[one] for one in operands if one in known}

    def results() -> Iterator[list[float]]:
        for way in ways_of_rounding():
            yield graph.worked([node], operands, way)
        long = [one for one, value in operands.items() if not is_same(value, to_places(value, PLACES[0]))]
        if 1 < len(long) <= _MOST_MIXED:
            for places in product((*PLACES[:3], 12), repeat=len(long)):
                mixed = {one: to_places(operands[one], count) for one, count in zip(long, places, strict=True)}
                yield graph.worked([node], operands | mixed)
        if len(lines) > 1:
            for way in ways_of_rounding(PLACES[:3]):
                yield graph.worked(lines, known, way)

    # Rounding that leaves nothing of a small number is not careful.
    yield from (value for values in results() if (value := values[entry]) and abs(value) < float("inf"))
