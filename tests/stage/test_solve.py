"""The page for an exercise, through its own fields."""

import pytest

from byhand.homework.methods import offers
from byhand.pages.bayes_knn.knn import kdtree
from byhand.stage import exercise, holdings
from tests import files
from tests.desk import Desk

TYPED = "P(0,2), Q(0,0), R(1,0), S(5,0), T(5,2)\nk = 2"
CARS = "Colour Type Stolen\nRed Sports Yes\nRed SUV No\nBlue Sports Yes\nBlue SUV No\nRed Sports Yes"
LINE = "x y\n1 2\n2 3\n3 5"
OTHER_LINE = "x y\n4 1\n5 7\n6 9"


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
    assert desk.field("givens")["value"] == example
    desk.send("open-method", method="multiclass.multiclass")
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


def values(desk, *names):
    return [desk.field(name)["value"] for name in names]


def test_each_method_keeps_its_own_text_and_answers():
    desk = typed()
    desk.enter("case", "3,3")
    desk.press("ID3")
    assert values(desk, "givens", "case")[0] == offers()["id3"].method.example
    desk.enter("givens", CARS)
    desk.enter("case", "Red,SUV")
    desk.press("k-means")
    assert values(desk, "givens", "case") == [TYPED, "3,3"]
    desk.press("ID3")
    assert values(desk, "givens", "case") == [CARS, "Red,SUV"]


def test_a_method_with_no_text_follows_the_last_typed_that_it_can_read():
    desk = typed(CARS, "id3")
    for text in (CARS, CARS + "\nBlue SUV Yes"):
        desk.press("ID3")
        desk.enter("givens", text)
        desk.press("C4.5")
        assert values(desk, "givens") == [text] and "typed for “ID3”" in desk.text
    desk.enter("givens", CARS)
    desk.press("ID3")
    assert values(desk, "givens") == [text]
    for method in ("least-squares", "entropy", "hmm-forward", "spam"):
        desk.send("open-method", method=method)
        assert values(desk, "givens") == [offers()[method].method.example]


def test_an_answer_that_the_box_overruled_stays_gone():
    desk = typed(LINE + "\nη = 0.1", "linear-descent")
    desk.enter("eta", "0.05")
    for line, eta in (("η = 0.2", 0.2), ("η = 0.1", 0.1)):
        desk.enter("givens", f"{LINE}\n{line}")
        assert exercise.run_of(desk.state).settings.eta == eta
    desk.enter("eta", "0.05")
    desk.enter("givens", OTHER_LINE + "\nη = 0.1")
    assert exercise.run_of(desk.state).settings.eta == 0.1


def test_answers_in_the_datas_terms_outlast_a_correction_and_go_with_the_table():
    desk, names = typed(LINE, "linear-descent"), ("weights", "bias", "case", "n_steps")
    for name in names:
        desk.enter(name, "7")
    for text in (LINE[:-1], LINE[:-1] + "6", "", LINE.replace("x", "hours") + "\n4 8"):
        desk.enter("givens", text)
    assert values(desk, *names) == ["7"] * 4
    desk.enter("target", "hours")
    desk.enter("givens", OTHER_LINE.replace("x", "hours"))
    assert values(desk, *names, "target") == ["", "", "", "7", "y"]
    assert "Cleared with the earlier table" in desk.text
    assert f"Set by hand: {desk.field('n_steps')['label']}." in desk.text
    desk.press("Reset these")
    assert values(desk, "n_steps") != ["7"] and "Set by hand" not in desk.text


def test_a_new_exercise_replaces_the_earlier_one_in_the_labs():
    desk = Desk("/solve")
    for method, text in (("kmeans", TYPED), ("id3", CARS), ("kmeans", "(1,1) (2,1) (4,3)\ncentres = (1,1), (2,1)")):
        desk.arrive(f"/solve?method={method}")
        desk.enter("givens", text)
        desk.press("Open in the lab")
        assert "not your table" not in desk.text and "the target?" not in desk.text
        assert desk.run.upload is desk.state.upload.table
    assert len(desk.run.problem.X) == 3
    desk.arrive("/trees?lab=families")
    assert not desk.run.is_on_upload and desk.page["scene"]


def test_an_exercises_lab_asks_nothing_about_the_uploaded_table():
    desk = typed(CARS, "id3")
    desk.upload("a.csv", files.A)
    desk.press("Open in the lab")
    assert "the target?" not in desk.text
    desk.press("Back to my table")
    assert desk.run.upload is desk.state.upload.table and desk.state.upload.name == "a.csv"


@pytest.mark.parametrize("method", ["naive-bayes", "id3"])
def test_a_level_that_the_table_lacks_is_flagged_here_and_in_the_lab(method):
    desk = typed(CARS + "\nRed SVU ?", method)
    for _page in ("solve", "lab"):
        field = next(field for field in desk.fields if field["kind"] == "case")
        assert "“SVU”, which is not in “Type”. Did you mean “SUV”?" in field["doubt"] and field["doubt"] in desk.text
        assert ["unknown" in column for column in field["columns"]] == [False, True]
        if not desk.lab:
            desk.press("Open in the lab")
    desk.enter(field["name"], "red,suv")
    assert "not in “" not in desk.text


@pytest.mark.parametrize(
    ("common", "once", "is_slip"),
    [("Yes", "Yse", True), ("No", "Noo", True), ("Sunny", "Suny", True), ("High", "Hugh", True), ("S", "M", False),
     ("type1", "type2", False), ("中年人", "老年人", False), ("male", "female", False)],
)  # fmt: skip
def test_a_label_one_slip_from_a_common_one_is_flagged(common, once, is_slip):
    desk = typed(f"wind play\nweak {common}\nweak {common}\nstrong {once}", "id3")
    assert "3 rows" in desk.text and (f"Did you mean “{common}”?" in desk.text) == is_slip


POINTS = "A(1,1) B(2,1) C(2,2) D(3,3) E(6,5) F(7,5) G(7,6) H(1,7)"
UNITS_APART = "income,ratio,kind\n" + "\n".join(f"{900 * i},{i % 7 / 10},{'ab'[i % 2]}" for i in range(40))


@pytest.mark.parametrize(
    ("method", "text", "values"),
    [
        ("dbscan.points", f"{POINTS}\neps = 1.5, MinPts = 3", {"eps": 1.5, "min_samples": 3}),
        ("knn.kdtree", f"{POINTS}\nnew = (5, 4)\nk = 2", {"query": "5,4", "nearest": 2}),
        ("perceptron.primal", "x1 x2 y\n3 3 +1\n4 3 +1\n1 1 -1\nη = 0.5", {"eta": 0.5}),
    ],
)
def test_a_view_with_no_method_takes_the_settings_that_its_lab_names(method, text, values):
    desk = Desk(f"/solve?method={method}")
    desk.send("type-givens", text=text)
    desk.press("Open in the lab")
    assert {name: desk.run.settings[name] for name in values} == values


@pytest.mark.parametrize("has_table", [False, True])
@pytest.mark.parametrize(("method", "view"), [("dbscan", "points"), ("backprop", "train"), ("perceptron", "primal")])
def test_an_exercise_keeps_its_units_and_the_next_upload_is_standardised(method, view, has_table):
    desk = Desk(f"/solve?method={method}")
    if has_table:
        desk.upload("first.csv", UNITS_APART)
    desk.press("Open in the lab")
    assert not (desk.run.needs and desk.run.problem.scaled)
    desk.upload("loans.csv", UNITS_APART)
    desk.to_lab("set", settings={"mode": view})
    assert desk.run.is_on_upload and desk.run.problem.scaled


def test_a_typed_query_is_the_probe_in_the_plane():
    desk = Desk("/solve?method=kd-tree")
    desk.press("Open in the lab")
    desk.to_lab("set", settings={"mode": "kdtree"})
    assert kdtree.place(desk.run.problem, desk.run.settings).tolist() == [3, 4.5]
