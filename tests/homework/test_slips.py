"""Slips that are planted by an independent calculation are found and named, and nothing is guessed."""

import math
import random
import re
from pathlib import Path

import pytest

import byhand
from benchmarks.checking import students
from benchmarks.checking.rule import to_digits
from benchmarks.checking.trial import paper_for, pooled, questions_for, trials, typed, worked
from byhand.homework.checking import Paper
from byhand.homework.checking.slips import KNOWN
from byhand.homework.methods import offers
from byhand.lab.run import Run, Setup

POINTS = "A(1,1) B(2,1) C(4,3) D(5,4)"


def asked(work):
    return {one.label: one for one in work.questions}


def test_every_method_has_a_student_who_knows_nothing_of_ours():
    assert set(students.EXERCISES) == {name for name, offer in offers().items() if not offer.is_plain}
    for path in Path(students.__file__).parent.glob("*.py"):
        assert not re.search(r"byhand|from \.\.", path.read_text(encoding="utf-8"))


def test_a_sample_of_the_benchmark_meets_its_targets():
    counts = pooled(trials(range(200, 202)))
    share = {name[:-3]: counts[name[:-3]] / whole for name, whole in counts.items() if name.endswith(" of")}
    assert counts["located of"] > 50 and counts["known"] > 0.85 * counts["cells"]
    assert share["located"] >= 0.95 and share["named"] >= 0.9 and share["carried"] >= 0.9
    assert share["accepted"] == 1 and share["guess"] < 0.02


def exercise_with(method, slip):
    for seed in range(30):
        exercise = students.EXERCISES[method](random.Random(seed))
        right, slipped = worked(exercise).cells, worked(exercise, slip=slip).cells
        changed = [cell for cell in slipped if not math.isclose(slipped[cell], right.get(cell, 0), abs_tol=1e-9)]
        if changed and not abs(slipped[changed[0]] - right[changed[0]]) < 0.06 * abs(right[changed[0]]):
            return exercise, right, slipped, changed[0]
    raise AssertionError(f"{slip} changes nothing")


HABITS = {
    "entropy": "base:ln base:10 zero-log",
    "kl": "p-and-q",
    "precision-recall": "precision-recall strict-threshold f1-mean f1-two false-positive-rate",
    "roc": "trapezoid tied-pairs:none tied-pairs:whole",
    "cross-validation": "accuracy whole-table pooled",
    "cross-validation-line": "leak unsquared",
    "bootstrap": "drawn",
    "confusion-matrix": "turned-matrix macro-micro macro-f",
    "id3": "unweighted children-added:up children-added:to-parent share zero-log",
    "cart": "purity share",
    "naive-bayes": "joint no-prior smoothing:none smoothing:one prior-smoothing",
    "gaussian-bayes": "n sum-for-mean root",
    "least-squares": "residual sums-swapped",
    "linear-descent": "uphill no-rate one-after-another",
    "logistic-descent": "one-after-another",
    "linear-optimiser": "no-velocity uncorrected unsquared",
    "perceptron": "zero-margin no-class no-intercept no-rate",
    "perceptron-dual": "zero-margin signed-alpha",
    "backprop": "new-weights one-path no-weights no-slope slope-at-sum residual wrong-end no-bias sigmoid half uphill",
    "adaboost": "half only-raised counts unnormalised",
    "xgboost": "no-lambda half no-rate",
    "svm-dual": "half-margin",
    "smo": "unclipped",
    "kmeans": "root metric moved-early",
    "linkage-matrix": "no-sizes linkage:single linkage:complete linkage:average",
    "pca": "uncentred n determinant other-root not-unit no-mean",
    "pca-matrix": "loading:no-root loading:weight",
    "dbscan": "own-neighbour root metric",
    "kd-tree": "point-for-cut other-median root",
    "fisher": "uncentred scatter-divided:n scatter-divided:1 determinant adjugate:unswapped no-determinant no-inverse",
    "lda": "pooled adjugate:sign no-inverse no-prior half",
    "qda": "n no-volume half joint",
    "mixture": "joint no-prior all-rows",
    "hmm-forward": "no-emission sum-or-largest transposed",
    "hmm-viterbi": "sum-or-largest",
}


@pytest.mark.parametrize(("method", "slip"), [(method, slip) for method in HABITS for slip in HABITS[method].split()])
def test_a_habit_is_named_where_it_first_shows(method, slip):
    exercise, right, slipped, cell = exercise_with(method, slip)
    question = questions_for(right, paper_for(method, exercise))[cell]
    assert slip.partition(":")[0] in question.check(typed(to_digits(slipped[cell], 4))).slips


def test_every_known_slip_is_planted():
    planted = {slip.partition(":")[0] for slips in HABITS.values() for slip in slips.split()}
    assert {slip.id for slip in KNOWN} - planted == {"sign", "upside-down", "unsmoothed"}


def test_a_slip_in_an_empty_line_is_named_with_that_line():
    questions = asked(byhand.work("fit", "x y\n1 7\n2 4\n4 5\n7 1", mode="table"))
    assert questions["Least-squares slope"].answer == pytest.approx(-35 / 42)
    assert questions["Least-squares intercept"].check(4.25 - 35 / 42 * 3.5).slips == ("sign",)
    told = questions["Least-squares intercept"].check(4.25 + 42 / 35 * 3.5).slip
    assert "earlier line, “Least-squares slope”" in told and "numerator" in told


def test_0_and_1_are_no_evidence_of_a_slip():
    entropy = asked(byhand.work("codes", "P = (1/2, 1/4, 1/4)", mode="entropy"))["Entropy"]
    assert [entropy.check(answer).slip for answer in (0, 1, "undefined")] == ["", "", ""]
    assert "One digit" in entropy.check(2).message
    gini = asked(byhand.work("grow", "x c\n1 a\n2 a\n3 b\n4 b", mode="columns"))["Gini index of all rows"]
    assert gini.check(0).slip == gini.check(1).slip == ""


def test_a_miscount_is_offered_one_level_down_and_carried_over():
    work = byhand.work("families", "play-tennis", mode="one", family="id3")
    entropy = asked(work)["Entropy of all rows"]
    counts = {one.answer: one for one in entropy.operands}
    assert set(counts) == {5, 9, 14} and not any(re.search(r"\d", one.label) for one in counts.values())
    verdicts = work.check({counts[5]: 6, counts[9]: 8, entropy: 0.985})
    assert [verdict.kind for verdict in verdicts.values()] == ["wrong", "wrong", "carried"]


def test_a_fraction_that_a_later_line_writes_out_is_carried_over():
    work = byhand.work("bayes", "a c\nu no\nu no\nv no\nu yes\nv yes\nnew = (u)", mode="table", alpha=0)
    prior, product = (asked(work)[f"{name} class no"] for name in ("Prior of", "Product for"))
    assert work.check({prior: 0.75, product: 0.5})[product].carried


def test_another_choice_is_not_followed_and_the_page_says_so():
    work = byhand.work("kmeans", POINTS, n_clusters=2, init="placed", centers="1,1;2,1")
    far, centre = (
        next(q for q in work.questions if q.label.startswith(x)) for x in ("C to centre 2", "Centre 1, entry 1")
    )
    assert "another split, cluster" in work.check({far: 18.7, centre: 2.5})[centre].message
    assert "another split, cluster" not in centre.check(2.5).message


def test_going_on_from_two_digits_of_a_large_number_is_rounding_too_early():
    work = byhand.work("fit", "x y\n1 31\n2 48\n3 45", mode="table")
    whole, mean = (asked(work)[f"{name} of y"] for name in ("Sum", "Mean"))
    verdicts = work.check({whole: 120, mean: 40.0})
    assert verdicts[whole].right and verdicts[mean].slips == ("rounding",)


@pytest.mark.parametrize("method", students.EXERCISES)
def test_no_label_repeats(method):
    labels = [one.label for one in paper_for(method, students.EXERCISES[method](random.Random(0))).questions]
    assert len(set(labels)) == len(labels)


def test_a_run_that_has_settled_makes_no_loop():
    run = Run(Setup(offers()["coins"].lab, {"mode": "coins", "iterations": 4}))
    paper = Paper.of_lines(run, run.scene.frame(run.scene.steps[-1]).worked)
    assert paper.questions
    assert not any(paper.check({one: one.answer + 7.7 for one in paper.questions}).values())


def test_a_long_chain_is_marked_from_its_end():
    exercise = students.descent.descent(random.Random(1), is_logistic=True, rows=5, steps=30)
    paper = paper_for("logistic-descent", exercise)
    cells = worked(exercise, slip="uphill").cells
    found = questions_for(worked(exercise).cells, paper)
    # The solution skips the steps before its last, so nothing leads to that one.
    written = [cell for cell in reversed(found) if cell in cells and "step 30" not in cell[0].lower()]
    verdicts = paper.check({found[cell]: cells[cell] for cell in written})
    assert len(verdicts) > 800
    assert {verdict.slips for verdict in verdicts.values() if verdict.kind == "wrong"} == {("uphill",)}
