"""What the box takes, as people type and paste it."""

import math
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from byhand.engine.errors import InputError
from byhand.homework.givens import MOST_CHARACTERS, named, read_givens
from byhand.homework.methods import offers
from byhand.lab import Method

TABLE = Method(id="", title="", hint="", example="")
DISTANCES = Method(id="", title="", hint="", example="", takes="distances")
LISTS = Method(id="", title="", hint="", example="", takes="lists")
NAMED = Method(id="", title="", hint="", example="", takes="nothing", named={"a": ("A",), "pi": ("π",), "o": ("O",)})
KMEANS = offers()["kmeans"].method


def columns(text, method=TABLE):
    return read_givens(text, method).table.frame.to_dict("list")


XY = [
    "x,y\n1,2\n2,0.5\n3,-4",
    "1\t2\n2\t1/2\n3\t−4",
    "x y\n1   2\n\n2 ½\n3 -4\n",
    "x;y\n1;2\n2;.5\n3;-4",
    "x: 1 2 3\ny: 2 0.5 -4",
    "x = 1, 2, 3\ny = 2, 1/2, -4",
    "x = (1, 2, 3)\ny = (2, 1/2, -4)",
    "x = [1, 2, 3], y = [2, 0.5, -4]",
    "x: 1 2 3; y: 2 0.5 -4",
    "x | 1 | 2 | 3\ny | 2 | 0.5 | -4",
    "𝑥 1 2 3\n𝑦 2 0.5 −4",
    "ｘ：１，２，３\nｙ：２、０．５、－４。",
    "(1,2) (2,0.5) (3,-4)",
    "（1，2），（2，1/2），（3，－4）",
    "D = {(1, 2), (2, 0.5), (3, -4)}",
    "The points are:\n(1, 2), (2, 0.5) and (3, -4).",
    "(x, y)\n(1, 2)\n(2, 0.5)\n(3, -4)",
    "[(1, 2), (2, 0.5), (3, -4)]",
    "[[1, 2], [2, 0.5], [3, -4]]",
    "1,2; 2,0.5; 3,-4",
    "X = np.array([[1], [2], [3]])\ny = np.array([2, 0.5, -4])",
    "| **x** | $y$ |\n|:--|--:|\n| 1 | 2 |\n| 2 | $\\frac{1}{2}$ |\n| 3 | -4 |",
    "```\nx,y\n1,2\n2,0.5\n3,-4\n```",
    "\\begin{tabular}{|c|c|}\n$x$&$y$ \\\\ \\hline\n1 & 2 \\\\\n2 & $\\frac12$ \\\\ 3 & $-4$\\\\\n\\end{tabular}",
    "$$\\begin{array}{c|ccc} x & 1 & 2 & 3 \\\\ \\hline y & 2 & \\dfrac{1}{2} & -4 \\end{array}$$",
    "\\begin{bmatrix} 1 & 2 \\\\ 2 & 0.5 \\\\ 3 & -4 \\end{bmatrix}",
]


@pytest.mark.parametrize("text", XY)
def test_x_and_y(text):
    assert columns(text) == {"x": [1, 2, 3], "y": [2, 0.5, -4]}


CLASSES = [
    "A(3,3): +, B(4,3): +, C(1,1): -",
    "A(3,3) +1\nB(4,3) +1\nC(1,1) −1",
    "A = (3,3) → 1; B = (4,3) → 1; C = (1,1) → -1",
    "x1=(3,3)^T, y1=+1; x2=(4,3)^T, y2=+1; x3=(1,1)^T, y3=-1",
    "x1=(3,3)^T, y1=+1, x2=(4,3)^T, y2=+1, x3=(1,1)^T, y3=-1",
    "T = {((3,3), +1), ((4,3), +1), ((1,1), -1)}",
    "(3,3) + (4,3) + (1,1) -",
    "(3,3,1) (4,3,1) (1,1,-1)",
    "+: (3,3), (4,3)\n-: (1,1)",
    "+1: (3,3), (4,3); -1: (1,1)",
    "正例：x₁=(3,3)ᵀ，x₂=(4,3)ᵀ\n负例：x₃=(1,1)ᵀ",
    "正例点是x1=(3,3)^T，x2=(4,3)^T，负例点是x3=(1,1)^T",
    "+1:\n(3,3)\n(4,3)\n-1:\n(1,1)",
    "   1 2 3\nx1 3 4 1\nx2 3 3 1\ny 1 1 -1",
    "x1: 3 4 1\nx2: 3 3 1\ny: + + -",
    "ID x1 x2 y\n1 3 3 1\n2 4 3 1\n3 1 1 -1",
    "P1 3 3 1\nP2 4 3 1\nP3 1 1 -1",
    "x1 x2 y\nA 3 3 1\nB 4 3 1\nC 1 1 -1",
    "序号 1 2 3\nx1 3 4 1\nx2 3 3 1\ny 1 1 -1",
    "| point | place | class |\n|---|---|---|\n| A | (3, 3) | + |\n| B | (4, 3) | + |\n| C | (1, 1) | - |",
    "$x_1=\\begin{pmatrix}3\\\\3\\end{pmatrix}$: +\n$x_2=[4,3]^\\top$: +\n$x_3=(1,1)^{T}$: -",
]


@pytest.mark.parametrize("text", CLASSES)
def test_points_with_classes(text):
    givens = read_givens(text, TABLE)
    found = {name: cells for name, cells in givens.table.frame.to_dict("list").items() if name != givens.names}
    assert found == {"x1": [3, 4, 1], "x2": [3, 3, 1], "y": [1, 1, -1]}


@pytest.mark.parametrize(
    "text",
    [
        "P(1,1), Q=(2,1/2), R (0, 3)",
        "P: (1,1)\nQ: (2,0.5)\nR: (0,3)",
        "Points: P(1,1) Q(2,0.5) R(0,3)",
        "- P(1,1)\n- Q(2,0.5)\n- R(0,3)",
        "P 1 1\nQ 2 0.5\nR 0 3",
        "P: 1, 1\nQ: 2, 0.5\nR: 0, 3",
        "P = [1, 1]\nQ = [2, 0.5]\nR = [0, 3]",
        "Point P Q R\nx 1 2 0\ny 1 0.5 3",
    ],
)
def test_points_keep_their_names(text):
    givens = read_givens(text, KMEANS)
    assert givens.table.frame.to_numpy().tolist() == [["P", 1, 1], ["Q", 2, 0.5], ["R", 0, 3]]
    assert givens.names == givens.table.frame.columns[0]


ROOTS = {
    3**0.5: ["√3", r"\sqrt{3}", r"$\sqrt 3$", "sqrt(3)", "np.sqrt(3)", "√(3)", "√３", "3/√3"],
    0.5**0.5: ["sqrt(2)/2", "1/√2", "√2 / 2", r"\frac{\sqrt{2}}{2}", r"\sqrt{\frac{1}{2}}", "√½", "√0.5"],
    -(8**0.5): ["-2√2", "−2*sqrt(2)", r"-2\sqrt{2}", r"-2\cdot\sqrt2"],
    0.125**0.5: ["1/(2√2)", r"\frac{1}{2\sqrt{2}}"],
    math.pi: ["π", r"\pi", "np.pi"],
    1.5 * math.pi: ["3π/2", "3*pi/2", r"\frac{3\pi}{2}"],
}


@pytest.mark.parametrize(("cell", "value"), [(cell, value) for value, cells in ROOTS.items() for cell in cells])
def test_roots_and_pi_in_a_cell_or_a_point(cell, value):
    forms = ["x y\n@ 1\n2 @", "(@, 1), (2, @).", "x = @, 2\ny = 1, @", "[[@, 1], [2, @]]"]
    for form in forms:
        assert columns(form.replace("@", cell)) == {"x": [value, 2], "y": [1, value]}
    centres = read_givens(f"(0,0) (1,1)\ncentres = ({cell}, 0), (1, 1)", KMEANS).named.values()
    assert [float(rows[0][0]) for rows in centres] == [value]


def test_numpy_may_take_roots_in_an_array():
    assert columns("np.array([[np.sqrt(4), 1], [3, math.sqrt(9)]])") == {"x": [2, 3], "y": [1, 3]}


def test_a_tick_a_name_and_a_message_are_no_roots():
    assert columns("ok pi y\n√ 3 1\n× 2 0\n√ 1 1") == {"ok": ["√", "×", "√"], "pi": [3, 2, 1], "y": [1, 0, 1]}
    assert read_givens("π 0.2 0.8", LISTS).numbers == ((0.2, 0.8),)
    texts = next(o.method for o in offers().values() if o.view.needs and o.view.needs.text == "documents")
    assert columns("maths: √2 and π\nfood: a pie", texts)["text"] == ["√2 and π", "a pie"]


def test_words_stay_as_typed():
    text = "Day Outlook Price Play\nD1 Sunny $$$ No\nD2 NA $ Yes\nD3 - $$ Yes"
    assert read_givens(text, TABLE).names == "Day"
    assert columns(text)["Outlook"] == ["Sunny", "NA", "-"] and columns(text)["Price"] == ["$$$", "$", "$$"]
    assert columns("sunny,hot,no\nsunny,mild,yes\nrain,hot,yes")["x1"] == ["sunny", "sunny", "rain"]
    assert columns("x,y\n1,2\n2,3\n3,2\n4,3\n-999,3")["x"][-1] == -999
    assert columns("positive: (3,3), (4,3)\nnegative: (1,1)")["y"] == ["positive", "positive", "negative"]
    assert columns("2, 4, 10", KMEANS) == columns("{2, 4, 10}", KMEANS) == {"x": [2, 4, 10]}
    assert columns("1 2 3 4\n2 4 6 9") == {"x": [1, 2, 3, 4], "y": [2, 4, 6, 9]}
    assert columns("hours 1 2 3\nscore 5 6 8") == {"hours": [1, 2, 3], "score": [5, 6, 8]}


def test_names_of_columns_may_have_brackets():
    assert columns("X(1) 1 1 2\nX(2) S M M\nY 0 1 1") == {"X(1)": [1, 1, 2], "X(2)": ["S", "M", "M"], "Y": [0, 1, 1]}
    assert columns("Time (h) 1 2 3\nScore (%) 5 6 9") == {"Time (h)": [1, 2, 3], "Score (%)": [5, 6, 9]}


@pytest.mark.parametrize("text", ["A(1,2): u, B(5,5): v\nQ = (3, - 3)", "u: (1,2)\nv: (5,5), (6,7)\nquery (3,-3)"])
def test_a_last_point_with_no_class_is_the_case_and_is_not_learnt_from(text):
    givens = read_givens(text, TABLE)
    assert givens.case == ("3", "-3") and 3 not in givens.table.frame["x1"].tolist()


MATRICES = [
    "0 7 2\n7 0 5\n2 5 0",
    "0\n7 0\n2 5 0",
    "7\n2 5",
    "0 7 2\n0 5\n0",
    "7 2\n5",
    "0 0 0\n7 0 0\n2 5 0",
    "- 7 2\n7 - 5\n2 5 -",
    "D = [[0,7,2],[7,0,5],[2,5,0]]",
    "D = \\begin{bmatrix}0&7&2\\\\7&0&5\\\\2&5&0\\end{bmatrix}",
    "  1 2 3\n1 0 7 2\n2 7 0 5\n3 2 5 0",
    "A B C\nA 0\nB 7 0\nC 2 5 0",
    "  A B\nB 7\nC 2 5",
    "  B C\nA 7 2\nB 5",
    "A\nB 7\nC 2 5",
    "A: 0 7 2\nB: 7 0 5\nC: 2 5 0",
    "| d | A | B | C |\n|-|-|-|-|\n| A | 0 | 7 | 2 |\n| B | | 0 | 5 |\n| C | | | 0 |",
    "d(A,B)=7, d(A,C)=2\nd(B,C)=5",
]


@pytest.mark.parametrize("text", MATRICES)
def test_distances(text):
    givens = read_givens(text, DISTANCES)
    assert givens.numbers == ((0, 7, 2), (7, 0, 5), (2, 5, 0))
    assert givens.labels == ("A", "B", "C") if "B" in text else givens.labels in ((), ("1", "2", "3"))


LISTED = [
    ("P = 1/2, 1/4, 1/4", "", 1),
    ("0.5 0.25 0.25", "", 1),
    ("(50%, 25%, 25%)", "", 1),
    ("a: 0.5, b: 0.25, c: 0.25", "abc", 1),
    ("a 0.5, b 0.25, c 0.25", "abc", 1),
    ("a 0.5\nb 0.25\nc 0.25", "abc", 1),
    ("P(a)=1/2, P(b)=1/4, P(c)=1/4", "abc", 1),
    ("symbol a b c\nprobability 0.5 0.25 0.25", "abc", 1),
    ("X 1 2 3\nP 0.5 0.25 0.25", "123", 1),
    ("P = (1/2, 1/4, 1/4), Q = (0.1, 0.2, 0.7)", "", 2),
    ("x P Q\na 0.5 0.1\nb 0.25 0.2\nc 0.25 0.7", "abc", 2),
]


@pytest.mark.parametrize(("text", "labels", "count"), LISTED)
def test_lists(text, labels, count):
    givens = read_givens(text, LISTS)
    assert givens.numbers == ((0.5, 0.25, 0.25), (0.1, 0.2, 0.7))[:count] and givens.labels == tuple(labels)


def test_a_joint_table_has_its_values_under_a_corner():
    for text in ("X\\Y 0 1\n5 0.5 0.25\n6 0 0.25", "Y/X 5 6\n0 0.5 0\n1 0.25 0.25"):
        givens = read_givens(text, LISTS)
        assert (givens.list_names, givens.labels, givens.numbers) == (("5", "6"), ("0", "1"), ((0.5, 0.25), (0, 0.25)))


NAMED_VALUES = [
    "A = [[0.5, 0.5], [0.2, 0.8]], π = (1, 0), O = red, white",
    "A = [[0.5, 0.5],\n     [0.2, 0.8]]\npi = [1, 0]^T\nO = (red, white)",
    "A =\n0.5 0.5\n0.2 0.8\n\nπ：1，0\nO: red white",
    "A = 0.5 0.5\n    0.2 0.8\nπ = 1 0\nO = red, white.",
    "$A=\\begin{bmatrix}0.5&0.5\\\\\n0.2&0.8\\end{bmatrix},\\quad \\pi=(1,0)^T$, $O=(\\text{red},\\text{white})$",
]


@pytest.mark.parametrize("text", NAMED_VALUES)
def test_named_values(text):
    expected = {"a": (("0.5", "0.5"), ("0.2", "0.8")), "pi": (("1", "0"),), "o": (("red", "white"),)}
    assert read_givens(text, NAMED).named == expected


def test_messages_may_follow_their_class():
    method = next(one.method for one in offers().values() if one.view.needs and one.view.needs.text == "documents")
    assert columns("spam: win, now\nham: lunch", method) == {"text": ["win, now", "lunch"], "class": ["spam", "ham"]}


def test_a_methods_names_are_spelled_once(monkeypatch):
    spelled, spelling = [], named._spelling
    monkeypatch.setattr(named, "_spelling", lambda name: spelled.append(name) or spelling(name))
    method = Method(id="", title="", hint="", example="", named={"k": ("clusters",)})
    assert read_givens("A = (1,1), B = (2,2), k = 2", method).named == {"k": (("2",),)}
    assert spelled.count("clusters") == 1


def test_a_point_may_have_a_settings_name():
    givens = read_givens("k = 2, J=(0,0), K=(1,2), M=(3,4)\ncentres: m1 = (0,0), m2 = (1,2)", KMEANS)
    assert givens.table.frame["name"].tolist() == ["J", "K", "M"]
    assert list(givens.named.values()) == [(("2",),), (("0", "0"), ("1", "2"))]


def test_another_methods_settings_are_named_and_not_taken_for_points():
    givens = read_givens("A(1,1), B(2,1), C(4,3)\nk = 2\ncentres = (1,1), (2,1)", TABLE)
    assert len(givens.table.frame) == 3
    assert [(note.values["line"], note.values["name"]) for note in givens.unused] == [(2, "k"), (3, "centres")]


@pytest.mark.parametrize(
    ("method", "text", "line", "cause"),
    [
        (TABLE, "x y\n1 2\n\n2 abc\n3 4", 4, "“abc” is not a number"),
        (TABLE, "x,y\n1,2\n2,3,4\n3,4", 3, "3 values"),
        (TABLE, "x,y\n1,2\n,3\n3,4", 3, "empty cell"),
        (TABLE, "x,y\n1,2\n?,3\n3,4", 3, "“\\?” is not a number"),
        (TABLE, "x y\n1 2\n1/2√2 3\n3 4", 3, "Write a root as"),
        (TABLE, "x y\n1+√2 2\n1-√2 3", 2, "Write a root as"),
        (TABLE, "x y\n1 2\nsqrt(-1) 3\n3 4", 3, "Write a root as"),
        (TABLE, "x y\n1 2\n1/√0 3\n3 4", 3, "Write a root as"),
        (TABLE, "x,y\n1,2\nsqrt(exit()),3\n3,4", 3, "is not a number"),
        (TABLE, "x,y\n1,2\nNA,3\n3,4", 3, "“NA”"),
        (TABLE, "id,x,y\nA,1,2\nB,3,4\nTotal,4,6", 4, "total"),
        (TABLE, "x: 1 2 3\ny: 4 5", 2, "2 values"),
        (TABLE, "x: 1 2 3\ny: 4 five 6", 2, "“five”"),
        (TABLE, "x\ty\n1,5\t2\n2,5\t3", 2, "plain number"),
        (TABLE, "x y\n1 2\n1/0 3", 3, "“1/0”"),
        (TABLE, "A(1,1)\nB(2,1\nC(3,3)", 2, "not closed"),
        (TABLE, "A(1,1)\nB(2,1,5)", 2, "3 coordinates"),
        (TABLE, "A(1,1): +\nB(2,1)", 2, "no class"),
        (TABLE, "A(1,1)\nA(2,1)", 2, "Two points"),
        (TABLE, "A(1,1)\n5 6\nB(2,1)", 2, "“5 6”"),
        (TABLE, "5 6\nA(1,1)\nB(2,1)", 1, "“5 6”"),
        (DISTANCES, "0 1\n2 0", 2, "must be 1"),
        (DISTANCES, "0\n1 0\n2 0\n1 2 3 0", 3, "needs 3"),
        (LISTS, "P = 1, 2\nQ = 1, x", 2, "“x”"),
        (NAMED, "A = 1\nhello", 2, "none of the givens"),
        (KMEANS, "(1,1) (2,2)\nk = 2\nk = 3", 3, "already"),
    ],
)
def test_bad_input_names_its_line(method, text, line, cause):
    with pytest.raises(InputError, match=f"^Line {line}: .*{cause}"):
        read_givens(text, method)


PIECES = [
    *"()[]{},;:=|&$\n\t -+?\"'\\/.%",
    "\\\\",
    "1",
    "2.5",
    "x",
    "y",
    "A",
    "k",
    "centres",
    "１",
    "\\frac",
    "d(",
    "√",
    "π",
    "sqrt(",
    "P",
]
SAMPLES = [*XY, *CLASSES, *MATRICES, *NAMED_VALUES, *(text for text, *_ in LISTED), KMEANS.example]
noise = st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=6)


@settings(max_examples=600, derandomize=True, database=None, deadline=None)
@given(st.sampled_from(["", *SAMPLES]), st.integers(0, 60), st.integers(0, 30), noise)
def test_any_text_gives_givens_or_a_message(sample, at, cut, inserted):
    for method in (TABLE, DISTANCES, LISTS, NAMED, KMEANS):
        try:
            givens = read_givens(sample[:at] + inserted + sample[at + cut :], method)
        except InputError as error:
            assert str(error)
        else:
            assert givens.table is None or (len(givens.table.frame) > 1 and givens.table.frame.notna().all(axis=None))
            assert len(set(map(len, givens.numbers))) <= 1


@pytest.mark.parametrize(
    "piece", ["1 2\n", "(", " ", "a=", "(1,2)", "-", "1", "k:\n", "[", "\\begin{bmatrix}", "$a", "√2 ", "√("]
)
def test_long_text_gives_givens_or_a_message(piece):
    with pytest.raises(InputError, match="at most"):
        read_givens("1" * (MOST_CHARACTERS + 1), TABLE)
    line = piece * (900 // len(piece)) + "x\n"
    for method in (KMEANS, DISTANCES, LISTS):
        with suppress(InputError):
            read_givens(line * (MOST_CHARACTERS // len(line)) + "(", method)


def test_named_points_may_begin_with_a_word_and_headings_may_have_units():
    points = read_givens("A(weak, 1): yes\nB(strong, 2): no\nC(weak, 3): no", TABLE).table.spelled
    assert points.to_numpy().tolist() == [["A", "weak", 1, "yes"], ["B", "strong", 2, "no"], ["C", "weak", 3, "no"]]
    table = read_givens("size(m, sq) | price(k, USD)\n1 | 2\n3 | 5\n4 | 9", TABLE).table.frame
    assert table.to_numpy().tolist() == [[1, 2], [3, 5], [4, 9]]
