"""The page for an exercise, through its own fields."""

from byhand.stage import exercise, holdings
from tests import files
from tests.desk import Desk

TYPED = "P(0,2), Q(0,0), R(1,0), S(5,0), T(5,2)\nk = 2"


def typed(text=TYPED, method="kmeans"):
    desk = Desk(f"/solve?method={method}")
    desk.enter("givens", text)
    return desk


def test_the_example_shows_only_while_nothing_is_typed():
    desk = Desk("/solve?method=kmeans")
    example = desk.field("givens")["value"]
    desk.send("open-method", method="multiclass.multiclass")
    assert desk.field("givens")["value"] not in (example, "")
    desk.enter("givens", "")
    assert desk.field("givens")["value"] == ""
    desk.enter("givens", "(1,")
    desk.send("open-method", method="kmeans")
    assert desk.field("givens")["value"] == "(1," and desk.field("givens")["fault"].startswith("Line 1")


def test_an_answer_holds_until_the_box_says_something_new():
    desk = typed()
    desk.enter("n_clusters", "3")
    desk.enter("n_clusters", "many")
    desk.send("open-method", method="shapes.shapes")
    desk.send("speak", language="zh")
    desk.arrive("/solve?method=kmeans&lang=en")
    assert desk.field("n_clusters")["value"] == "many" and exercise.run_of(desk.state).settings.n_clusters == 3
    assert "not as the box says" in desk.text
    desk.enter("givens", TYPED.replace("k = 2", "k = 4"))
    assert exercise.run_of(desk.state).settings.n_clusters == 4


def test_columns_that_are_not_drawn_are_named_and_can_be_chosen():
    desk = typed("a b c y\n1 2 3 u\n2 1 5 v\n3 3 4 w", "multiclass.multiclass")
    assert "Not used: c." in desk.text
    desk.enter("Second column", "c")
    assert "Not used: b." in desk.text and exercise.run_of(desk.state).problem.features == ("a", "c")
    assert [column["name"] for column in desk.field("probe")["columns"]] == ["a", "c"]


def test_a_target_that_cannot_be_used_stays_on_show_to_be_changed():
    desk = typed("a b y\n1 2 u\n2 1 v\n3 3 u", "margins.margins")
    desk.enter("target", "b")
    assert desk.field("target")["value"] == "b" and "numeric column" in desk.field("givens")["fault"]
    desk.enter("target", "y")
    assert "fault" not in desk.field("givens")


def test_it_opens_in_its_lab_beside_the_visitors_table_and_can_be_saved():
    desk = typed()
    desk.upload("a.csv", files.A)
    desk.press("Open in the lab")
    assert desk.lab.id == "kmeans" and desk.run.problem.row_names == tuple("PQRST") and not desk.run.problem.scaled
    assert desk.state.upload.name == "a.csv"
    other = Desk()
    other.upload("saved.json", desk.download("json"))
    assert other.told == desk.told and other.run.problem.row_names == tuple("PQRST")
    desk.press("Type an exercise")
    assert desk.page["address"] == "method=kmeans&lang=en" and desk.field("givens")["value"] == TYPED


def test_forgetting_removes_it():
    desk = typed()
    desk.enter("n_clusters", "3")
    assert holdings.described(desk.state) == ["the exercise that you typed"]
    desk.press("Forget my data")
    assert desk.state.fits.kept("givens") is None
    assert "P(0,2)" not in str(desk.fields) and desk.field("n_clusters")["value"] == "2"


def test_an_unknown_method_is_named():
    assert "no method called “nope”" in Desk("/solve?method=nope").text
