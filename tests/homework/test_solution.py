"""A solution says which rows it means, leaves out no line, and its pictures are fit for paper."""

import base64
import io
import re

import pytest
from markdown_it import MarkdownIt
from PIL import Image

from byhand.figures import Axis, Plot
from byhand.homework import documents
from byhand.homework.exercise import Exercise
from byhand.homework.givens import read_givens
from byhand.homework.methods import offers
from byhand.homework.ordering import Written
from byhand.homework.solution import Chapter, Solution
from byhand.i18n import _, speaking
from byhand.lab import Worked
from byhand.lab.arithmetic import num
from byhand.lab.outline import Tabulated
from tests.graph import as_text

POINTS = "A(1,1) B(2,1) C(4,3) D(5,4)\n"
ON_A_LINE = "2, 4, 10, 12, 3, 20, 30, 11, 25\n"


def run_of(method, text=None):
    offer = offers()[method]
    return Exercise(offer, read_givens(text or _(offer.method.example), offer.method, offer.view)).run


def solved(method, text=None):
    return Solution.of(run_of(method, text))


def parts(solution, kind):
    return [part for chapter in solution.chapters for part in chapter.parts if isinstance(part, kind)]


def legend(plot):
    return {trace["name"] for trace in (*plot.traces, *plot.clouds) if "name" in trace}


@pytest.mark.parametrize("letter", "cC")
def test_centres_called_c_are_never_taken_for_points(letter):
    run = run_of("kmeans", f"{POINTS}{letter}1 = (1,1), {letter}2 = (5,4)")
    assert run.settings.centers == ((1, 1), (5, 4)) and run.problem.row_names == tuple("ABCD")


@pytest.mark.parametrize("sign", ["", " = "])
@pytest.mark.parametrize("names", ["A1 A2 B1 C1 C2", "a1 b1 c1 c2", "a b c", "A B C"])
def test_points_may_be_called_c(names, sign):
    text = ", ".join(f"{name}{sign}({i}, {i * i})" for i, name in enumerate(names.split()))
    assert run_of("kmeans", text).problem.row_names == tuple(names.split())


def test_rows_with_no_names_cannot_be_taken_for_values():
    text = as_text(solved("kmeans", ON_A_LINE + "m1 = 2, m2 = 4"))
    assert "Cluster 1: {2, 3, 4, 10, 11, 12} (rows 1, 5, 2, 3, 8, 4)" in text.partition("## Answer")[2]
    assert "Points that change cluster: row 2." in text
    text = as_text(solved("linkage", "(0,2), (0,0), (1,0), (9,0)"))
    assert "between #1 and {#2,#3}" in text and "Cluster 2: {(9, 0)} (row 4)" in text
    assert "neighbours' rows" in as_text(solved("knn"))


def test_every_part_of_the_inertia_is_written_and_moved_points_are_named():
    solution = solved("kmeans", POINTS + "E(20,20) F(22,20)\ncentres = A, B, E")
    steps = [chapter for chapter in solution.chapters if "assign" in chapter.title or chapter.title == "Answer"]
    assert len(steps) == 4
    for step in steps:
        assert {f"Inertia of cluster {k}" for k in (1, 2, 3)} <= {line.label for line in step.lines}
    assert "Points that change cluster: B." in as_text(solution)


def test_lines_that_only_share_a_label_and_a_result_are_both_written():
    written = Written()
    for a, b in ((1, 4), (2, 3)):
        part = Worked("part", "p", num(a) + b, 5)
        assert [line.label for line in written.in_order([Worked("twice", "t", part.ref * 2, 10)])] == ["part", "twice"]


def test_a_check_does_not_repeat_the_lines_that_it_uses():
    assert [line.label for line in solved("kl").chapters[2].lines].count("Entropy") == 1


@pytest.mark.parametrize("method", ["kmeans", "mixture", "linkage", "knn-regression", "kl.fit", "bayes.gaussian"])
def test_no_picture_has_a_handle(method):
    plots = parts(solved(method), Plot)
    assert plots and not any(plot.handles or plot.editable for plot in plots)


def test_a_picture_shows_the_new_case_and_no_probe():
    for method, case in (("kmeans", "(3, 3)"), ("mixture", "5")):
        plots = parts(solved(method), Plot)
        assert not any(re.search("probe|new point", name) for plot in plots for name in legend(plot))
        assert not any(len(line["x"]) and line["line"]["width"] == 1.3 for line in plots[0].traces if "line" in line)
        assert "new point" in legend(
            parts(solved(method, f"{offers()[method].method.example}\nnew = {case}"), Plot)[-1]
        )
    assert "the new case" in legend(parts(solved("knn-regression"), Plot)[0])


def test_the_labs_own_picture_keeps_its_handle():
    plot = Plot("", Axis(), Axis())
    plot.handle("probe", 1, 2, label="probe")
    assert len(plot.still().traces) == 1 and len(plot.handles) == 1 and not plot.traces


def test_markdown_carries_its_pictures_or_says_that_it_does_not():
    title = "a](b) <i> [c"
    solution = Solution("t", [Chapter("c", [Plot(title, Axis(), Axis()), "The end."])])
    text = documents.markdown(solution)
    (image,) = [child for token in MarkdownIt().parse(text) for child in token.children or () if child.type == "image"]
    assert "".join(child.content for child in image.children) == title
    assert Image.open(io.BytesIO(base64.b64decode(image.attrs["src"].partition(",")[2]))).format == "PNG"
    assert text.index("The end.") < text.index("base64")
    text = documents.markdown(solution, with_pictures=False)
    assert "A picture is left out here" in text and "base64" not in text


def test_naive_bayes_answers_with_the_products_that_it_compares():
    lines = solved("naive-bayes").chapters[-1].lines
    assert [line.result for line in lines] == pytest.approx([3 / 7 * 2 / 3 * 2 / 3, 4 / 7 * 1 / 4 * 1 / 4, 16 / 19])
    assert sum("Product" in line.label for line in solved("spam").chapters[-1].lines) == 2
    assert "α" in offers()["naive-bayes"].method.hint


@pytest.mark.parametrize("method", ["kmeans", "id3", "cart", "post-pruning", "naive-bayes", "spam", "xgboost", "knn"])
def test_an_example_is_in_the_pages_language(method):
    with speaking("zh"):
        assert not re.search("[a-z]{2}", _(offers()[method].method.example))


def test_a_view_for_any_number_of_columns_asks_about_no_number():
    assert "three" not in offers()["kmeans"].view.question


@pytest.mark.parametrize("header", ["Day", "No.", "编号"])
@pytest.mark.parametrize("method", ["knn", "kmeans"])
def test_the_names_keep_their_header(method, header):
    solution = solved(method, f"{header} a b y\n1 1 2 0\n2 2 1 0\n3 5 5 1\n4 6 5 1")
    headers = [entry for table in parts(solution, Tabulated) for entry in table.header if isinstance(entry, str)]
    assert headers.count(header) > 1 and not {"point", "row"} & set(headers)
