"""Typed `kmeans` exercises: a plain calculation's values are in the solution, and the books' numbers come out."""

import random

import pytest

from tests.graph import as_text, check_appear, check_solution
from tests.pages.clustering.solving import (
    DISTANCES,
    FIVE,
    NAMES,
    answer,
    answered,
    first_least,
    mean_of,
    solved,
    some_points,
    typed,
    written,
)
from tests.support import check_scene


@pytest.mark.parametrize("metric", DISTANCES)
@pytest.mark.parametrize(("d", "iterations"), [(1, 9), (2, 1), (3, 9), (5, 2)])
def test_k_means(metric, d, iterations):
    rng = random.Random(d)
    points, case, starts = some_points(rng, 7, d), some_points(rng, 1, d)[0], rng.sample(range(7), 2)
    centres, labels, met = [points[i] for i in starts], None, {}
    for t in range(iterations):
        met[f"distances {t}"] = table = [[DISTANCES[metric](x, centre) for centre in centres] for x in points]
        if labels == (labels := [*map(first_least, table)]):
            break
        centres = [mean_of([x for x, c in zip(points, labels, strict=True) if c == k]) for k in range(2)]
        met[f"centres {t}"] = centres
    met["inertia"] = sum(DISTANCES["squared"](x, centres[c]) for x, c in zip(points, labels, strict=True))
    met["case"] = [DISTANCES[metric](case, centre) for centre in centres]
    text = f"centres = {NAMES[starts[0]]}, {NAMES[starts[1]]}\niterations = {iterations}\ndistance = {metric}"
    run = typed("kmeans", written(points) + text, case=",".join(map(str, case)))
    solution = check_solution(run)
    check_appear(solution, met)
    for k in range(2):
        members = ", ".join(name for name, c in zip(NAMES, labels, strict=False) if c == k)
        assert f"Cluster {k + 1}: {{{members}}}" in answer(solution)
    assert f"joins cluster {first_least(met['case']) + 1}" in answer(solution)
    check_scene(run)


@pytest.mark.parametrize(
    ("given", "said"),
    [
        ("centres = (0,2), (0,0)", "centres are given."),
        ("m1 = (0,2), m2 = (0,0)", "centres are given."),
        ("centres = x1, x2", "the given points: row 1, row 2."),
        ("k = 2\ncentres = 1, 2", "the given points: row 1, row 2."),
        ("rows = 1, 2", "the given points: row 1, row 2."),
        ("k = 2", "No starting centres were given, so the first points are used: row 1, row 2."),
    ],
)
def test_li_hang_14_2_however_the_start_is_given(given, said):
    solution = solved("kmeans", FIVE + given)
    assert said in as_text(solution) and "(rows 1, 5)" in answer(solution) and "(rows 2, 3, 4)" in answer(solution)
    assert answered(solution) == pytest.approx([2.5, 2, 2, 0, 12.5, 14, 26.5])


@pytest.mark.parametrize(
    ("init", "how"), [("random", "at random"), ("plus-plus", "k-means++"), ("placed", "k-means++")]
)
def test_drawn_centres_are_the_points_that_the_solution_names(init, how):
    points = some_points(random.Random(0), 6, 2)
    chapter = solved("kmeans", written(points), init=init, random_state=4).chapters[2]
    assert how in chapter.parts[0] and "seed 4" in chapter.parts[0]
    named = [points[NAMES.index(name)] for name in chapter.parts[0].rpartition(": ")[2].rstrip(".").split(", ")]
    assert [tuple(line.result) for line in chapter.lines if line.label.startswith("Centre")] == named


def test_a_tie_between_centres_is_said():
    assert "C is equally near to centres 1, 2, and joins centre 1" in as_text(solved("kmeans", "A(0,0) B(2,0) C(1,3)"))
