"""Word, LaTeX and Markdown: users' text stays text, and every line fits the page."""

import io
import re
from xml.etree import ElementTree
from zipfile import ZipFile

import numpy as np
import pytest
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from PIL import Image

from byhand.figures import Axis, Plot
from byhand.homework import documents, fitting
from byhand.homework.documents.brackets import self_contained
from byhand.homework.documents.pictures import figure_of, png_of
from byhand.homework.documents.writer import Fitted
from byhand.homework.solution import Chapter, Solution
from byhand.i18n import speaking
from byhand.lab import Worked
from byhand.lab.arithmetic import frac, ln, matrix, num, sqrt, total
from byhand.lab.digits import Digits
from byhand.lab.notation import Plain
from byhand.lab.outline import Math, Tabulated

HOSTILE = [r"\input{x}", "$a$", "a|b", "<b>", "{}", "5%", "a^b", "~a~", "*a*", "=1+1", "_u_#&", "[x](y)", "a--b'`"]
WORD = {"w": "http://schemas.openxmlformats.org/wordprocessingml/2006/main"}
WORD |= {"m": "http://schemas.openxmlformats.org/officeDocument/2006/math"}


def everywhere(name):
    """A solution with this name in each place where users' text can stand."""
    line = Worked(name, r"P(\text{@c}) = \frac{a}{b}", frac(num(1, name), 4), 0.25, names={"c": name}, unit=name)
    table = Tabulated(name, [name, Math(r"\text{@c}", {"c": name})], [[name, line]], chosen=[(0, 1)])
    return Chapter(name, [name, line, table])


@pytest.fixture(scope="module")
def hostile():
    return Solution(HOSTILE[0], [everywhere(name) for name in HOSTILE])


def word_tree(solution):
    return ElementTree.fromstring(ZipFile(io.BytesIO(documents.word(solution))).read("word/document.xml"))


def test_word_has_every_name_as_typed_in_its_text_and_its_equations(hostile):
    tree = word_tree(hostile)
    paragraphs = ["".join(t.text for t in p.iterfind(".//w:t", WORD)) for p in tree.iterfind(".//w:p", WORD)]
    in_equations = [t.text.strip() for t in tree.iterfind(".//m:t", WORD) if t.text]
    assert set(filter(None, paragraphs)) == set(HOSTILE)  # an equation that pandoc could not read would be here
    for name in HOSTILE:
        assert paragraphs.count(name) >= 6
        assert in_equations.count(name) == 6
    assert len(tree.findall(".//m:f", WORD)) == 3 * len(HOSTILE)


def test_markdown_renders_every_name_as_typed(hostile):
    reader = MarkdownIt("commonmark").enable(["table", "strikethrough"]).use(dollarmath_plugin)
    tokens = reader.parse(documents.markdown(hostile))
    inlines = [token.children for token in tokens if token.type == "inline"]
    assert {child.type for one in inlines for child in one} == {"text", "math_inline", "strong_open", "strong_close"}
    texts = ["".join(child.content for child in one if child.type == "text") for one in inlines]
    assert set(filter(str.strip, texts)) == set(HOSTILE)
    assert sum(token.type == "td_open" for token in tokens) == 2 * len(HOSTILE)
    formulas = [one.content for one in (*tokens, *(child for one in inlines for child in one)) if "math" in one.type]
    assert len(formulas) == 3 * len(HOSTILE)
    assert [formula for formula in formulas if re.search(r"[$|<>*`~%#]|\\input|\\[^A-Za-z ]", formula)] == []
    assert r"\text{＼input｛x｝}" in formulas[0]


def test_latex_runs_no_command_of_a_name(hostile):
    body = documents.latex_files(hostile, "a b")["a b.tex"].decode().partition(r"\begin{document}")[2]
    assert r"\input" not in body
    assert body.count(r"\textbackslash input\{x\}") + body.count(r"\textbackslash{}input\{x\}") == 13
    assert re.findall(r"(?<!\\)[%#~]", body) == []
    assert "ctex" not in documents.latex_files(hostile, "a")["a.tex"].decode()


def test_latex_finds_a_font_for_each_script_and_brings_its_pictures():
    plot = Plot("身高 $x$", Axis("x", (0, 1)), Axis("y", (0, 1)))
    solution = Solution("t", [Chapter("α ≤ x₁² Привет 身高\x07", [plot, plot])])
    with speaking("en"):
        files = documents.latex_files(solution, "my {answer}")
    assert list(files) == ["my {answer}.tex", "my-answer--pictures/1.png", "my-answer--pictures/2.png"]
    source = files["my {answer}.tex"].decode()
    assert r"\ensuremath{α} \ensuremath{≤} x\ensuremath{{}_{1}}\ensuremath{{}^{2}} \foreign{Привет} 身高}" in source
    assert "{ctex}" in source and r"\IfFileExists{my-answer--pictures/#1.png}" in source
    assert len(word_tree(solution).findall(".//w:drawing", WORD)) == 2


TERMS = [num(1000.5 + k) for k in range(12)]
LONG = total(TERMS)
WIDE = {
    "mean": frac(LONG, 12),
    "spread": sqrt(frac(total((term - 3) ** 2 for term in TERMS), 12)),
    "square": 2 * LONG**2,
    "below": frac(1, LONG * 3) - frac(LONG, LONG),
    "log": -ln(LONG) * 2,
    "size": 1 - abs(1 - LONG),
    "negative": 3 - -LONG,
}


class Typed(fitting.Breaking, Plain):
    pass


@pytest.mark.parametrize("expr", WIDE.values(), ids=WIDE)
def test_a_wide_term_breaks_and_keeps_its_value(expr):
    pieces = Typed().terms(expr)
    assert max(map(len, pieces)) < 30
    python = "".join(pieces).translate(str.maketrans({"−": "-", "×": "*", "²": "**2"})).replace("^1/2", "**0.5")
    assert eval(re.sub(r"\|(.*)\|", r"abs(\1)", python), {"ln": np.log}) == pytest.approx(expr.value())


def test_a_wide_matrix_is_listed_and_a_narrow_term_stays_whole():
    assert "".join(Typed().terms(matrix([[LONG, 1], [2, 3]]))).endswith("1011.5, 1;2, 3]")
    row = np.arange(20)[None] + 1000.5
    written = Typed().line(Worked("", "w", 1 * matrix(row), row))
    assert len(written.numbers) == 41 and "".join(written.numbers).count("1019.5]") == 2 and not written.result
    assert Fitted().terms(frac(total(range(3, 16)), 13))[0].startswith(r"\frac{3 + 4")


def test_a_long_name_is_whole_in_a_sentence_and_short_in_a_formula():
    name = "How satisfied are you with the teaching on this course, all in all?"
    text = documents.markdown(Solution("t", [everywhere(name)]))
    assert name in text and set(re.findall(r"\\text\{ ?(.*?)\}", text)) == {name[:31] + "…"}


def test_a_wide_table_goes_on_in_bands_that_each_name_the_rows():
    table = Tabulated("Wide", ["row", *map(str, range(30))], [["A", *(1000.5 + j for j in range(30))]])
    bands = fitting.bands(table, Digits())
    assert [band.title for band in bands] == ["Wide", *["Wide (continued)"] * (len(bands) - 1)]
    assert [j for band in bands for j in band.columns[1:]] == list(range(1, 31))
    assert all(band.columns[0] == 0 and sum(w + fitting.GAP for w in band.widths) <= fitting.PAGE for band in bands)
    tables = word_tree(Solution("t", [Chapter("c", [table])])).findall(".//w:tblGrid", WORD)
    widths = [sum(int(column.get(f"{{{WORD['w']}}}w")) for column in grid) for grid in tables]
    assert len(widths) > 1 and max(widths) <= 11906 - 2 * 1134


@pytest.mark.parametrize(
    ("row", "paired"),
    [
        ("(1 - 2)^{2}", r"\left( 1 - 2\right) ^{2}"),
        ("= ((1)", "\\text{\u200b}= \\text{(}\\left( 1\\right) "),
        (r"P(c|\text{a)})", r"P\left( c\text{|}\text{a)}\right) "),
        (r"\frac{|a|}{b})", r"\frac{\left| a\right| }{b}\text{)}"),
        ("n_< t^*", r"n_{\text{<}} t^{\text{*}}"),
    ],
)
def test_a_row_of_an_equation_stands_alone_in_word(row, paired):
    assert self_contained(row) == paired


def test_a_picture_has_its_marks_where_the_plot_has_them():
    plot = Plot("$t$", Axis("x", (0.1, 100), log=True), Axis("y", (4, 0)))
    plot.line([1, 10], [1, 2], name="_line")
    plot.markers([2], [3], "#dc4437", "$dot$", symbol="square-open")
    plot.bars([5], [2], "#1f7fc4", base=1, text=["two"])
    plot.label(10, 3, "here")
    axes = figure_of(plot.wire()).axes[0]
    assert axes.get_xscale() == "log" and axes.get_xlim() == pytest.approx((0.1, 100)) and axes.get_ylim() == (4, 0)
    assert axes.lines[0].get_xydata().tolist() == [[1, 1], [10, 2]]
    assert axes.collections[0].get_offsets().tolist() == [[2, 3]]
    assert (axes.patches[0].get_y(), axes.patches[0].get_height()) == (1, 2)
    assert {text.get_text(): tuple(text.xy) for text in axes.texts} == {"two": (5, 3), "here": (10, 3)}
    assert [text.get_text() for text in axes.get_legend().get_texts()] == ["_line", "$dot$"]
    assert figure_of(Plot("", Axis(), Axis(), equal=True).wire()).axes[0].get_aspect() == 1
    plot.title = r"$\notmath$"
    assert (np.asarray(Image.open(io.BytesIO(png_of(plot)))) == (31, 127, 196, 255)).all(axis=-1).any()
