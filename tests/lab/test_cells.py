"""A number of the problem opens to the user's own cell, whatever was done to it on the way."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from byhand.data import Table
from byhand.figures import DataPlot
from byhand.lab import DataChoice, Edit, Needs, Worked, address
from byhand.lab.brevity import folded_sum, long_sum
from byhand.lab.choice import settle
from byhand.lab.digits import Digits
from byhand.lab.notation import Plain
from byhand.lab.preparation import edited, prepare
from byhand.lab.run import Run, Setup
from byhand.lab.trail import Working
from byhand.pages.clustering.kmeans import LAB
from tests.graph import faults_in, walk
from tests.support import check_worked

TABLE = Table(
    pd.DataFrame(
        {
            "point": list("PQRS"),
            "hours": [2.0, 4, None, 11],
            "sleep": [8, 6, 7, 3],
            "town": list("abab"),
            "passed": ["no", "no", "yes", "yes"],
        }
    )
)
CHOICE = DataChoice("upload", class_target="passed", columns=("hours", "sleep"), missing="fill", names="point")
RUN = Run(Setup(LAB))


def problem_of(needs=None, ddof=0, **choice):
    needs = needs or Needs(task="classification")
    return prepare(TABLE, settle(replace(CHOICE, **choice), needs, TABLE, None), needs, True, ddof)


def written(line):
    check_worked(line)
    assert not faults_in(line)
    return "".join(Plain(Digits([line])).line(line).numbers)


@pytest.mark.parametrize(("ddof", "bottom"), [(0, "4"), (1, "(4 − 1)")])
def test_a_standardised_value_opens_to_its_cell_its_mean_and_its_spread(ddof, bottom):
    problem = problem_of(ddof=ddof, drawn=("sleep", "hours"))
    line = problem.cells.z(3, 0).opens()
    assert line.label == "sleep of S, standardised"
    assert line.result == pytest.approx(-3 / np.std([8, 6, 7, 3], ddof=ddof))
    cell, mean, spread = (operand.opens() for operand in line.numbers.operands())
    assert (cell.text, cell.rows) == ("Row S of the table, column “sleep”.", [3])
    assert written(mean) == "(8 + 6 + 7 + 3)/4"
    assert written(spread) == f"√(((8 − 6)² + (6 − 6)² + (7 − 6)² + (3 − 6)²)/{bottom})"


def test_a_cell_says_when_it_is_not_as_the_table_has_it():
    problem = problem_of(drawn=("hours", "sleep"))
    assert "lacks hours" in problem.cells.x(2, 0).opens().text
    assert "“no”, which counts as −1" in problem.cells.sign(0).opens().text
    moved = edited(problem, [Edit("move", (0,), (1, 1)), Edit("remove", (1,)), Edit("add", at=(5, 5), target=1)], 4)
    assert ["you placed" in moved.cells.x(i, 1).opens().text for i in range(4)] == [True, False, False, True]
    assert written(moved.cells.centre(1).opens()) == "(8 + 6 + 7 + 3)/4"  # scaling stays as it was
    assert [moved.cells.name(i) for i in range(4)] == ["P", "R", "S", "5"]
    dummies = problem_of(Needs(task="classification", features=None, text="dummies"), columns=("town",))
    assert "“town = b” is 1 where it holds" in dummies.cells.x(1, 0).opens().text


def test_points_on_a_blank_canvas_have_no_mean_to_open():
    points = tuple(Edit("add", at=(k, 2 * k)) for k in range(1, 5))
    line = Run(Setup(LAB, {}, DataChoice("blank"), points)).problem.cells.z(1, 1).opens()
    assert [("had no values" in one.opens().text) for one in line.numbers.operands()] == [False, True, True]


def test_a_principal_component_opens_to_the_columns_behind_it():
    problem = problem_of(Needs(task="classification", holdout=True), pca=True, holdout=0.25)
    lines = [cells.x(0, 1).opens() for cells in (problem.cells, problem.held_out)]
    assert [line.result for line in lines] == [problem.X[0, 1], problem.X_test[0, 1]]
    assert walk(RUN, lines) == []


def test_a_bare_number_is_an_orphan_unless_it_is_a_small_constant():
    cells = problem_of().cells
    assert not faults_in(Worked("", "", 1 - cells.x(0, 0) ** 2, 0))
    assert faults_in(Worked("", "", cells.x(0, 0) * 3, 0)) and faults_in(Worked("", "", cells.x(0, 0) * 1.0, 0))
    assert faults_in(Worked("", "", None, 5))


def test_a_fold_opens_to_every_term_once():
    def terms(expr):
        return [t for leaf in expr.leaves() for t in (terms(leaf.opens().numbers) if leaf.opens else leaf.args)]

    values = np.arange(1000.0)
    assert terms(long_sum(values)) == terms(folded_sum(values, None, "all")) == values.tolist()


def test_an_opened_count_lists_its_rows_and_lights_them():
    problem = problem_of(drawn=("sleep", "hours"))
    run = Run(Setup(LAB, {}, replace(CHOICE, drawn=("sleep", "hours"))), TABLE)
    line = Worked("", "", problem.cells.count(problem.y == 1, "Passed") + 1, 3)
    working = Working(run, [line], [DataPlot(problem)], Digits([line]))
    opened = working.opened((0, 0))
    assert opened["text"] == "Passed: 2."
    assert opened["rows"]["rows"] == [["R", "7", "4", "yes"], ["S", "3", "11", "yes"]]
    assert opened["lights"] == working.opened((0,))["lights"] == [{"boxes": [[7, 7, 4, 4], [3, 3, 11, 11]]}]
    assert working.opened_ahead(9) == {"0": working.opened((0,)), "0.0": opened}


def test_a_link_keeps_the_names_of_the_points():
    query = address.write(Run(Setup(LAB, {}, CHOICE), TABLE))
    assert Run(address.read(LAB, query, TABLE).setup, TABLE).problem.row_names == tuple("PQRS")
