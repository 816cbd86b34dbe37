"""For each of `/solve`'s methods: its wording, its made-up givens and its questions. A module is a kind of givens."""

from . import (
    backprop,
    categories,
    density,
    discriminant,
    distributions,
    measurements,
    metrics,
    optimisers,
    pca,
    points,
    sequences,
    series,
    validation,
)
from .recipe import Dice, Order, Recipe

RECIPES: dict[str, Recipe] = {
    method: recipe
    for module in (
        measurements,
        distributions,
        categories,
        series,
        points,
        sequences,
        backprop,
        density,
        discriminant,
        metrics,
        optimisers,
        pca,
        validation,
    )
    for method, recipe in module.RECIPES.items()
}

__all__ = ["RECIPES", "Dice", "Order", "Recipe"]
