"""The scan for points in brackets, which files and the box share."""

import re

from byhand.data.reader.brackets import FLAT, NESTED, points_in


def test_each_point_has_its_line_and_the_words_around_it():
    points = list(points_in("A(1,\n2) +\nB((3,4), -1).", re.compile(NESTED)))
    assert [(point.line, point.before, point.after) for point in points] == [(1, "A", " +\nB"), (3, " +\nB", ".")]
    assert [point.row([point.inside]) for point in points] == [["1,\n2"], ["3,4", "-1"]]


def test_brackets_around_flat_points_are_passed_over():
    assert [point.inside for point in points_in("[[1, 2], （3，4）]", re.compile(FLAT))] == ["1, 2", "3，4"]
