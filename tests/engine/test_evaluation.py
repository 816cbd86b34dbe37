import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn import metrics as reference

from byhand.engine import InputError, evaluation
from byhand.engine.evaluation import Counts, Ranking, harmonic_mean, roc_steps

# Fawcett (2006), An introduction to ROC analysis, figure 3.
SCORES = np.array([900, 800, 700, 600, 550, 540, 530, 520, 510, 505, 400, 390, 380, 370, 360, 350, 340, 330, 300, 100])
POSITIVE = np.array(list("ppnpppnnpnpnpnnnpnpn")) == "p"


@pytest.mark.parametrize("seed", range(25))
def test_ratios_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    classes = 2 + seed % 4
    y, said = (rng.choice(classes, 8 + 3 * seed, p=rng.dirichlet(np.ones(classes))) for _side in range(2))
    y[:2] = 0, 1
    names = np.array(list("abcde")) if seed % 2 else np.arange(5)
    y, said = names[y], names[said]
    with warnings.catch_warnings(action="ignore"):
        for name in ("confusion_matrix", "accuracy_score", "balanced_accuracy_score"):
            assert getattr(evaluation, name)(y, said) == pytest.approx(getattr(reference, name)(y, said))
        for average in ("macro", "micro", "weighted", None) if classes > 2 else ("binary", "macro"):
            options = {"average": average, "zero_division": (0, 1, np.nan)[seed % 3], "pos_label": names[1]}
            for name, more in (("precision_score", {}), ("recall_score", {}), ("fbeta_score", {"beta": 1 + seed % 2})):
                theirs = getattr(reference, name)(y, said, **options, **more)
                assert getattr(evaluation, name)(y, said, **options, **more) == pytest.approx(theirs, nan_ok=True)


@pytest.mark.parametrize("seed", range(25))
def test_curves_match_scikit_learn(seed):
    rng = np.random.default_rng(seed)
    y = np.append([0, 1], rng.random(5 + 9 * seed) < rng.random())
    score = (y + rng.normal(size=len(y))).round(seed % 3)
    np.testing.assert_allclose(evaluation.roc_curve(y, score), reference.roc_curve(y, score, drop_intermediate=False))
    curves = (module.precision_recall_curve(y, score) for module in (evaluation, reference))
    for ours, theirs in zip(*curves, strict=True):
        np.testing.assert_allclose(ours, theirs)
    for name in ("roc_auc_score", "average_precision_score"):
        assert getattr(evaluation, name)(y, score) == pytest.approx(getattr(reference, name)(y, score))


def test_fawcetts_example():
    cuts = list(roc_steps(POSITIVE, SCORES / 1000))
    assert [cut.counts.tp for cut in cuts] == [1, 2, 2, 3, 4, 5, 5, 5, 6, 6, 7, 7, 8, 8, 8, 8, 9, 9, 10, 10]
    assert [cut.counts.fp for cut in cuts] == [0, 0, 1, 1, 1, 1, 2, 3, 3, 4, 4, 5, 5, 6, 7, 8, 8, 9, 9, 10]
    best = max(cuts, key=lambda cut: cut.counts.accuracy)
    assert repr(best) == "Cut(t=0.54, TP=5, FP=1, FPR=0.1, TPR=0.5)" and best.counts.accuracy == 0.7
    ranking = Ranking.of(POSITIVE, SCORES)
    assert (ranking.ordered.sum(), ranking.pairs, ranking.auc) == (68, 100, 0.68)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.booleans(), st.integers(0, 5)), max_size=20), st.integers(-1, 12))
def test_the_area_is_the_share_of_ordered_pairs(rows, doubled):
    positive, score = map(np.array, zip(*rows, (True, 2), (False, 3), strict=True))
    ranking = Ranking.of(positive, score)
    credits = [(p > n) + (p == n) / 2 for p in score[positive] for n in score[~positive]]
    assert ranking.auc == pytest.approx(np.mean(credits)) == ranking.strips.sum()
    counts, called = ranking.counts.at(ranking.cut_at(doubled / 2)), score >= doubled / 2
    assert (counts.tp, counts.fp) == (np.sum(called & positive), np.sum(called & ~positive))


def test_micro_averages_are_the_accuracy_and_f_is_a_harmonic_mean():
    counts = Counts.by_class(np.array([[5, 1, 0], [2, 9, 3], [0, 4, 1]]))
    assert counts.pooled.precision == counts.pooled.recall == counts.pooled.f_score() == 15 / 25
    assert counts.f_score(2) == pytest.approx(harmonic_mean(counts.precision, counts.recall, 2))


def test_what_cannot_be_divided_is_undefined():
    nothing_called = Counts(tp=0, fp=0, fn=3, tn=7)
    assert np.isnan(nothing_called.precision) and nothing_called.recall == nothing_called.f_score() == 0
    assert np.isnan(evaluation.roc_auc_score([1, 1], [0.2, 0.4]))
    assert evaluation.precision_score([0, 0], [0, 0]) == 0


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        ("f1_score", ([0, 1, 2], [0, 1, 1]), "3 classes"),
        ("f1_score", (["a", "b"], ["a", "a"]), "pos_label"),
        ("accuracy_score", (["1", "0"], [1, 0]), "One is text"),
        ("accuracy_score", ([], []), "no rows"),
        ("roc_auc_score", ([0, 1, 2], [1, 2, 3]), "3 classes"),
        ("roc_auc_score", ([0, 1], [1, np.nan]), "missing"),
        ("roc_auc_score", ([0, 1], [1, 2, 3]), "2 rows"),
    ],
)
def test_bad_input_is_named(name, given, cause):
    with pytest.raises(InputError, match=cause):
        getattr(evaluation, name)(*given)
