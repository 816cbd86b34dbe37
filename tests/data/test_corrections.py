"""A corrected cell is found by its row in the file, and is typed as its column writes them."""

import pytest

from byhand.data import read_table
from byhand.data.corrections import NewCell, cell_value
from tests.data.test_workbooks import book, keyed
from tests.desk import Desk


@pytest.mark.parametrize(
    ("raw", "text", "value"),
    [
        (book(keyed([0.5, 0.7]), percent=["B2", "B3"]), "90%", 0.9),
        (book(keyed(["50%", "70%"])), "90%", 90),
        (book(keyed(["1:30:00", "2:00:00"])), "5:15", 5.25),
    ],
    ids=["shares", "percentages", "times"],
)
def test_a_typed_cell_is_on_its_columns_scale(raw, text, value):
    assert cell_value(read_table(raw), NewCell(0, "v", text)) == value


def test_the_grid_gives_each_rows_number_in_the_file():
    desk = Desk("/data")
    desk.upload("marks.csv", "Marks\n\nname,mark\nAnn,7\nBo,8\nCy,nine\nDi,6\n\nEd,5\n")
    assert "row 6 of the file" in desk.state.upload.table.questions[0].note
    desk.press("Remove row 1")
    desk.press("Add a row")
    grid = desk.field("Cells")
    assert grid["header"][:2] == ["row", "row of the file"]
    numbers = [[cell["label"] for cell in row["fields"][:2]] for row in grid["fields"]]
    assert numbers == [["1", "5"], ["2", "6"], ["3", "7"], ["4", "9"], ["5", ""]]
