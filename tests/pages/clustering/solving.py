"""Typing a clustering exercise, and reading its solution."""

import math
from itertools import product

import numpy as np

from byhand.homework.exercise import Exercise
from byhand.homework.givens import read_givens
from byhand.homework.methods import offers
from byhand.lab import Worked
from tests.graph import as_text, check_solution

NAMES = "ABCDEFGH"


DISTANCES = {
    "squared": lambda a, b: sum((x - y) ** 2 for x, y in zip(a, b, strict=True)),
    "euclidean": lambda a, b: math.sqrt(DISTANCES["squared"](a, b)),
    "manhattan": lambda a, b: sum(abs(x - y) for x, y in zip(a, b, strict=True)),
}


FIVE = "(0,2), (0,0), (1,0), (5,0), (5,2)\n"


BOXES = "A = [0.5 0.2 0.3; 0.3 0.5 0.2; 0.2 0.3 0.5]\nB = [0.5 0.5; 0.4 0.6; 0.7 0.3]\nπ = (0.2, 0.4, 0.4)\n"


def typed(method, text, **answers):
    offer = offers()[method]
    exercise = Exercise(offer, read_givens(text, offer.method), answers)
    assert not exercise.omissions
    return exercise.run


def solved(method, text, **answers):
    return check_solution(typed(method, text, **answers))


def answer(solution):
    return as_text(solution).partition("## Answer")[2]


def answered(solution):
    return [x for part in solution.chapters[-1].parts if isinstance(part, Worked) for x in np.ravel(part.result)]


def some_points(rng, n, d):
    return rng.sample(list(product(range(8), repeat=d)), n)


def written(points):
    return ", ".join(f"{name}({', '.join(map(str, point))})" for name, point in zip(NAMES, points, strict=False)) + "\n"


def mean_of(points):
    return [sum(column) / len(points) for column in zip(*points, strict=True)]


def first_least(values):
    return next(k for k, value in enumerate(values) if value <= min(values) + 1e-9)
