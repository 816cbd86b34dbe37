"""The solution on a lab's page, its downloads, and the steps' CSV."""

import io
from zipfile import ZipFile

import pandas as pd
import pytest

from byhand.lab.notation import Plain
from byhand.stage import exercise, solving
from tests.desk import Desk

POINTS = "x,y\n1,1\n2,1\n4,3\n5,4\n"


@pytest.fixture
def desk():
    desk = Desk("/clustering?lab=kmeans")
    desk.upload("points.csv", POINTS)
    desk.arrive("/clustering?lab=kmeans&data=upload&target=&n_clusters=2&init=placed&centers=1,1;2,1&scale=0")
    return desk


def opened(desk):
    desk.send("fold", name="solution kmeans", open=True)
    return desk.page["regions"]["solution"][0]["solution"]


def rows_given(desk):
    table = opened(desk)["chapters"][0]["parts"][0]["table"]
    return [row[0]["text"] for row in table["rows"]]


def test_the_solution_is_made_only_while_it_is_open_and_the_step_waits(desk):
    desk.step_to(1)
    assert desk.page["regions"]["solution"] == [] and desk.state.fits.kept("solution") is None
    solution = opened(desk)
    assert desk.page["scene"] is None and solution["chapters"][-1]["title"] == "Answer"
    assert opened(desk)["token"] == solution["token"]
    desk.enter("centers", "1,1;5,4")
    assert opened(desk)["token"] != solution["token"]
    desk.enter("centers", "1,1;2,1")
    desk.press("‹ Back to the picture")
    assert desk.page["scene"]["step"] == 1


def test_a_number_in_a_table_opens_to_its_cell(desk):
    solution = opened(desk)
    step, chapter = next((i, one) for i, one in enumerate(solution["chapters"]) if "assign" in one["title"])
    entry = next(part["table"] for part in chapter["parts"] if "table" in part)["rows"][2][1]
    assert entry["line"]["result"] == "<mn>13</mn>"
    origin = solving.on_page(desk.state, solution["token"]).working(step).opened((entry["at"], 0))
    assert origin["rows"]["rows"] == [["3", "4", "3"]] and origin["lights"][0]["boxes"] == [[4, 4, 3, 3]]


def test_rows_of_a_large_table_can_be_chosen():
    desk = Desk("/clustering?lab=kmeans&data=blobs&n=50")
    assert rows_given(desk) == [str(n) for n in range(1, 11)]
    desk.enter("solution-rows", "50，3 - 5 12")
    assert rows_given(desk) == ["3", "4", "5", "12", "50"]
    assert "| 50 " in desk.download("solution.md")
    for text, fault in (("2, 51", "“51” names no row"), ("1-31", "At most 30 rows")):
        desk.enter("solution-rows", text)
        assert desk.field("solution-rows")["value"] == text and fault in desk.field("solution-rows")["fault"]


def test_a_lab_that_refuses_its_data_says_why_in_place_of_a_solution(desk):
    opened(desk)
    desk.enter("n_clusters", "8")
    assert desk.page["regions"]["solution"] == [] and any(field["id"] == "refusal" for field in desk.fields)


def test_the_downloads_follow_the_language(desk):
    desk.send("speak", language="zh")
    assert "## 答案" in desk.download("solution.md")
    assert "答案" in ZipFile(io.BytesIO(desk.download("solution.docx"))).read("word/document.xml").decode()
    archive = ZipFile(io.BytesIO(desk.download("solution.tex")))
    assert archive.namelist()[:2] == ["kmeans-solution.tex", "kmeans-solution-pictures/1.png"]
    assert "{ctex}" in archive.read("kmeans-solution.tex").decode()


def test_the_steps_are_numbers_to_a_spreadsheet(desk):
    steps = pd.read_csv(io.BytesIO(desk.download("csv")))
    assert steps["Result"].dtype == float
    centre = steps[steps["Symbol"] == "μ₂[1]"].iloc[1]
    assert (
        centre["Result"] == pytest.approx(11 / 3, abs=1e-10) and centre["Working"] == "1/3 × ([2; 1] + [4; 3] + [5; 4])"
    )


@pytest.mark.parametrize(
    ("latex", "typed"),
    [
        (r"\frac{1}{n}\sum_i (x_i - \bar x)^2", "1/n ∑_i (x_i − x̄)²"),
        (r"-\frac{G}{H + \lambda}", "−G/(H + λ)"),
        (r"\sqrt{a < b}", "√(a < b)"),
        (r"P(\text{@c})x_{12}", "P(<b> - @c)x₁₂"),
    ],
)
def test_a_formula_keeps_its_meaning_on_one_line(latex, typed):
    assert Plain().formula(latex, {"c": "<b> - @c"}) == typed


def test_the_typed_exercise_downloads_under_its_methods_title():
    desk = Desk("/solve")
    assert desk.download("solution.md").startswith(f"# {exercise.title_of(desk.state)}\n")
