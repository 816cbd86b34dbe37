"""A sheet's own wording is understood or gets a message, and is never misread."""

import pytest

from byhand.engine.errors import InputError
from byhand.homework.exercise import Exercise
from byhand.homework.givens import read_givens
from byhand.homework.methods import offers

LINE = "x y\n1 2\n2 3\n3 5\n"
PLANE = "x1 x2 y\n1 2 5\n2 0 3\n3 1 6\n"
PLAY = "Outlook Wind Play\nSunny Weak No\nSunny Strong No\nRain Weak Yes\nRain Strong No\nOvercast Weak Yes\n"
POINTS = "A(1,1) B(2,1) C(4,3) D(5,4)\n"
HOURS = "Hours studied (x)  2  3  5  7  9\nScore (y)  4  5  7  10  15\n"
A, B = "A = [[0.7, 0.3], [0.4, 0.6]]\n", "B = [[0.5, 0.4, 0.1], [0.1, 0.3, 0.6]]\n"
START, SEEN, SYMBOLS = "π = 0.6, 0.4\n", "Observations: dizzy, cold, normal\n", "V = normal, cold, dizzy\n"


def typed(method, text):
    offer = offers()[method]
    return Exercise(offer, read_givens(text, offer.method))


@pytest.mark.parametrize(
    ("method", "text", "control", "value"),
    [
        ("linear-descent", LINE + "θ1 = 1, θ0 = 0.5\nη = 0.1", "weights", "0.5,1"),
        ("linear-descent", LINE + "θ₀ = θ₁ = 1", "weights", "1,1"),
        ("linear-descent", PLANE + "w1 = 1, w2 = 2, w0 = 0.5", "weights", "0.5,1,2"),
        ("linear-descent", PLANE + "w = (1, 2), w0 = 0.5", "weights", "0.5,1,2"),
        ("linear-descent", PLANE + "w^(0) = (1, 2)", "weights", "1,2"),
        ("linear-descent", PLANE + "w_2 = 2, w_1 = 1, b = 3", "weights", "1,2"),
        ("kmeans", POINTS + "μ2^(0) = (5,4), μ1^(0) = (1,1)", "centers", "1,1;5,4"),
        ("mixture", "x = 1, 2, 7\nμ2 = 7, μ1 = 2\nσ2 = 3, σ3 = 4, σ1 = 2", "variances_init", "4;9;16"),
        ("mixture", "x = 1, 2, 7\nα2 = 0.7, α1 = 0.3", "weights_init", "0.3,0.7"),
        ("hmm-viterbi", "A2 = 0.4 0.6\nA1 = 0.7 0.3\n" + B + START + SEEN + SYMBOLS, "transmat", "0.7,0.3;0.4,0.6"),
        ("hmm-viterbi", "a21 = 0, a22 = 1, a11 = 1, a12 = 0\n" + B + START + SEEN + SYMBOLS, "transmat", "1,0;0,1"),
        ("least-squares", HOURS + "x = 6", "case", "6"),
        ("least-squares", HOURS + "Predict y when x = 6.", "case", "6"),
        ("least-squares", HOURS + "Predict: Hours studied = 6", "case", "6"),
        ("least-squares", "x = 1, 2, 3\ny = 2, 3, 5\nx = 6", "case", "6"),
        ("normal-equations", PLANE + "Predict y for x2 = 1 and x1 = 4", "case", "4,1"),
        ("id3", "色泽 根蒂 好瓜\n青绿 蜷缩 是\n乌黑 稍蜷 否\n待测样本：（青绿，稍蜷）", "case", "青绿,稍蜷"),
        ("naive-bayes", PLAY + "Use Laplace smoothing", "alpha", "1"),
        ("naive-bayes", PLAY + "Use Laplace smoothing with α = 2", "alpha", "2"),
        ("spam", "spam: win now\nham: lunch\nClassify: win lunch", "message", "win lunch"),
        ("knn", "A(1,2): u, B(5,5): v\nClassify P(3,3) with k = 1", "query", "3,3"),
        ("knn", "A(1,2): u, B(5,5): v\nClassify (3,3) using 1 nearest neighbour", "n_neighbors", "1"),
        ("kmeans", POINTS + "2 iterations", "max_iter", "2"),
        ("kmeans", POINTS + "k = 2, 迭代 2 次", "max_iter", "2"),
        ("kmeans", POINTS + "3 clusters, one iteration", "n_clusters", "3"),
        ("linear-descent", LINE + "η = 0.1 for 3 steps", "n_steps", "3"),
        ("adaboost", "x: 1 2 3\ny: 1 -1 1\nRun 3 rounds.", "n_estimators", "3"),
    ],
)
def test_settings(method, text, control, value):
    exercise = typed(method, text)
    assert exercise.stated[control] == value and not exercise.givens.unused


@pytest.mark.parametrize("method", ["id3", "naive-bayes", "knn"])
@pytest.mark.parametrize(
    "line",
    [
        "Classify: Sunny, Weak",
        "Classify Sunny Weak",
        "Classify:\nSunny, Weak",
        "Classify the new day: (Sunny, Weak)",
        "X = (Sunny, Weak)",
        *(f"{word}: Wind = Weak, Outlook = Sunny" for word in ("Classify", "predict", "Query", "Test instance")),
    ],
)
def test_a_case_is_no_row(method, line):
    exercise = typed(method, PLAY + line)
    assert list(exercise.stated.values()) == ["Sunny,Weak"] and len(exercise.table.frame) == 5


@pytest.mark.parametrize(
    ("method", "text", "cause"),
    [
        ("linear-descent", PLANE + "w0 = 1, w2 = 2", "Line 5: .*subscript 1"),
        ("linear-descent", PLANE + "w1 = 1\nw1 = 2", "Line 6: .*already, on line 5"),
        ("linear-descent", PLANE + "w0 = 1, w1 = 2", "Line 5: .*from 1 to 2"),
        ("linear-descent", LINE + "θ1 = 1, θ2 = 2", "Line 5: .*from 1 to 1"),
        ("kmeans", POINTS + "m1 = (1,1), m3 = (5,4)", "Line 2: .*subscript 2"),
        ("id3", PLAY + "Grow the tree", "Line 7: “Grow the tree” is unlike"),
        ("id3", PLAY + "Grow the whole tree", "Line 7: .*“new = …”"),
        ("id3", PLAY + "Use information gain\nUse two levels", "Line 7: .*unlike"),
        ("id3", PLAY + "Logs base 2", "Line 7: .*unlike"),
        ("id3", PLAY + "Grow the tree\nPrune the tree\nRain Weak Yes", "Line 7: .*unlike"),
        ("mixture", "x = 1, 2, 7\nσ1² = 1, σ3² = 4", "Line 2: .*subscript 2"),
        ("id3", PLAY + "Today: Sunny, Weak", "Line 7: .*unlike"),
        ("id3", PLAY + "Sunny, Weak, please\nRain Weak Yes", "Line 7: .*unlike"),
        ("id3", "Grow the tree\n" + PLAY, "Line 1: .*line 2"),
        ("least-squares", LINE + "at: 6", "Line 5: .*unlike"),
        ("hmm-viterbi", A + B + START + SEEN, "Add a line “V = …”"),
        ("hmm-viterbi", A + "B:\nu v\nH 0.5 0.5\nF 1 0\nπ: H 1, G 0\nO = u", "π has the labels .*G"),
    ],
)
def test_messages(method, text, cause):
    with pytest.raises(InputError, match=cause):
        _ = typed(method, text).stated


@pytest.mark.parametrize(
    ("text", "columns"),
    [
        (HOURS, {"Hours studied (x)": [2, 3, 5, 7, 9], "Score (y)": [4, 5, 7, 10, 15]}),
        ("Ads 1 2 3\nSales 1,200 1,350 990", {"Ads": [1, 2, 3], "Sales": [1200, 1350, 990]}),
        ("Ads Sales\n1 1,200\n2 1,350.5", {"Ads": [1, 2], "Sales": [1200, 1350.5]}),
        ("x: 100,200,300\ny: 150,250,350", {"x": [100, 200, 300], "y": [150, 250, 350]}),
        ("Test: 1 2 3\nScore: 4 5 7", {"Test": [1, 2, 3], "Score": [4, 5, 7]}),
        ("a b\nu v\nu w\nt v\np | q", {"a": [*"uutp"], "b": [*"vwvq"]}),
    ],
)
def test_tables(text, columns):
    assert typed("least-squares", text).table.frame.to_dict("list") == columns


@pytest.mark.parametrize(
    "text",
    [
        "A:\n  H F\nH 0.7 0.3\nF 0.4 0.6\nB:\n  normal cold dizzy\nF 0.1 0.3 0.6\nH 0.5 0.4 0.1\nπ: F 0.4, H 0.6\n",
        "A F H\nH 0.3 0.7\nF 0.6 0.4\n\nB normal cold dizzy\nH 0.5 0.4 0.1\nF 0.1 0.3 0.6\nπ: F = 0.4, H = 0.6\n",
        "Transition matrix A\nH: 0.7, 0.3\nF: 0.4, 0.6\n| B | normal | cold | dizzy |\n|-|--|-|-|\n"
        "| H | 0.5 | 0.4 | 0.1 |\n| F | 0.1 | 0.3 | 0.6 |\nπ:\nF H\n0.4 0.6\n",
        A + "B =\nstate dizzy normal cold\nH 0.1 0.5 0.4\nF 0.6 0.1 0.3\n" + START + SYMBOLS,
    ],
)
def test_an_hmms_matrices_go_by_their_labels(text):
    assert (
        typed("hmm-viterbi", text + SEEN).stated
        == typed("hmm-viterbi", A + B + START + SEEN + SYMBOLS + "Q = H, F").stated
    )


def test_descent_answers_with_its_line():
    # The errors are -0.5, -0.5 and -1.5, so b = 0.5 + 0.1 × 2.5/3 and w = 1 + 0.1 × 6/3.
    run = typed("linear-descent", LINE + "θ1 = 1, θ0 = 0.5\nη = 0.1\n1 iteration").run
    assert run.scene.outline().answer()[0] == "After step 1, the model is ŷ = 0.5833 + 1.2 × x."
