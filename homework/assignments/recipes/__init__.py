"""For each of `/solve`'s methods: its wording, its made-up givens and its questions. A module is a kind of givens."""

from . import categories, distributions, measurements, points, sequences, series
from .recipe import Dice, Order, Recipe

RECIPES: dict[str, Recipe] = {
    method: recipe
    for module in (measurements, distributions, categories, series, points, sequences)
    for method, recipe in module.RECIPES.items()
}

__all__ = ["RECIPES", "Dice", "Order", "Recipe"]
