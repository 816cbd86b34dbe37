from .recipe import Recipe

RECIPES: dict[str, Recipe] = {}
