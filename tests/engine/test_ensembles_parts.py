"""What an ensemble is made of: its trees, as models and as records."""

import pickle
from dataclasses import FrozenInstanceError

import numpy as np
import pandas as pd
import pytest
from sklearn import ensemble

from byhand import engine
from byhand.engine import InputError
from byhand.engine.ensembles import bagging, resampling
from byhand.engine.ensembles.stages import joined
from byhand.engine.records import Record
from byhand.engine.trees.pruning import weakest_link_steps
from byhand.engine.trees.textbook_pruning import prune_by_penalty
from byhand.engine.trees.tree import Tree
from byhand.lazy import lazy

rng = np.random.default_rng(0)
X = rng.normal(size=(90, 4)).astype(np.float32).astype(float)
NUMBER = X[:, 0] + np.sin(2 * X[:, 1]) + rng.normal(0, 0.5, 90)
WORDS = np.array(["low", "mid", "top"])[np.digitize(NUMBER, [-0.5, 0.5])]
UNTIDY = X.round().astype(object)
UNTIDY[:, 3] = rng.choice(list("abcd"), 90)
UNTIDY[rng.random(X.shape) < 0.1] = None

FORESTS = [engine.RandomForestClassifier, engine.RandomForestRegressor]
BOOSTERS = [engine.AdaBoostClassifier, engine.GradientBoostingClassifier, engine.GradientBoostingRegressor]


def target(model):
    return NUMBER if "Regressor" in getattr(model, "__name__", type(model).__name__) else WORDS


def drawn(model, table):
    steps = model.steps(table, target(model))
    return [(step.counts, step.offered, step.tree.feature, step.tree.threshold, step.tree.value) for step in steps]


@pytest.mark.parametrize("forest", FORESTS)
@pytest.mark.parametrize("table", [X, UNTIDY], ids=["numbers", "untidy"])
@pytest.mark.parametrize("options", [{}, {"max_features": 1}, {"bootstrap": False, "min_samples_leaf": 3}])
def test_tree_t_depends_on_the_seed_and_t_alone(forest, table, options, monkeypatch):
    more = drawn(forest(51, random_state=3, **options), table)
    for count in (1, 50):
        np.testing.assert_equal(drawn(forest(count, random_state=3, **options), table), more[:count])
    monkeypatch.setattr(bagging, "_LARGEST_ALONE", 0)
    for largest, workers in ((1, 1), (3000, 3)):
        monkeypatch.setattr(bagging, "_LARGEST_BATCH", largest)
        monkeypatch.setattr("byhand.engine.threads.WORKERS", workers)
        np.testing.assert_equal(drawn(forest(12, random_state=3, **options), table), more[:12])


def test_each_node_draws_its_columns_evenly_and_afresh():
    forest = engine.RandomForestRegressor(3000, max_depth=2, min_samples_leaf=5, max_features=1, random_state=0)
    offered = np.array([step.offered[:3, 0] for step in forest.steps(X, NUMBER)])
    for first, second in ((offered[:, 0], offered[:, 1]), offered.T[1:], (offered[1:, 0], offered[:-1, 0])):
        assert np.abs(np.bincount(4 * first + second, minlength=16) / len(first) - 1 / 16).max() < 0.018  # 4 σ


def test_a_forest_takes_either_kind_of_generator():
    for make in (np.random.default_rng, np.random.RandomState):
        fewer, more = (drawn(engine.RandomForestClassifier(n, random_state=make(0)), X) for n in (2, 3))
        np.testing.assert_equal(fewer, more[:2])


def test_one_more_tree_is_added_to_the_forests_of_many_training_sets():
    sets, targets = resampling.training_sets(X, (NUMBER > 0) * 1.0, 3, 30, None, 0)
    fewer, more = (n * resampling.fit_each("forest", sets, targets, X, n) for n in (12, 13))
    assert set((more - fewer).round(9).ravel()) == {0, 1}


def test_bootstrap_counts_are_of_one_sample_after_another():
    plain = np.random.default_rng(0)
    expected = [np.bincount(plain.integers(7, size=7), minlength=7) for _ in range(5)]
    np.testing.assert_equal(bagging.bootstrap_counts(np.random.default_rng(0), 5, 7), expected)


@pytest.mark.parametrize("forest", FORESTS)
def test_a_forest_is_the_mean_of_its_estimators(forest):
    model = forest(6, max_depth=4, random_state=0).fit(UNTIDY, target(forest))
    np.testing.assert_allclose(np.mean([t.response(UNTIDY) for t in model.estimators_], axis=0), model.response(UNTIDY))
    assert [(t.max_depth, t.get_depth()) for t in model.estimators_] == [(4, 4)] * 6
    np.testing.assert_allclose([t.feature_importances_ for t in model.estimators_], model.tree_importances())


@pytest.mark.parametrize("booster", BOOSTERS)
def test_a_boosters_estimators_are_scikit_learns(booster):
    options = {"n_estimators": 4} | ({} if booster is engine.AdaBoostClassifier else {"max_depth": 1})
    ours, theirs = (kind(**options).fit(X, target(booster)) for kind in (booster, getattr(ensemble, booster.__name__)))
    assert type(ours.estimators_) is type(theirs.estimators_)
    assert np.shape(ours.estimators_) == np.shape(theirs.estimators_)
    for mine, peer in zip(np.ravel(ours.estimators_), np.ravel(theirs.estimators_), strict=True):
        assert type(mine).__name__ == type(peer).__name__
        assert mine.predict(X).tolist() == pytest.approx(peer.predict(X).tolist())


@pytest.mark.parametrize("kind", FORESTS + BOOSTERS)
def test_estimators_are_made_on_first_use_and_belong_to_the_last_fit(kind):
    model, frame = kind(n_estimators=3, random_state=0), pd.DataFrame(X, columns=list("abcd"))
    with pytest.raises(InputError, match="not fitted"):
        _ = model.estimators_
    assert "estimators_" not in vars(model.fit(X, target(kind)))
    assert model.estimators_ is model.estimators_ and len(model.estimators_) == 3
    assert len(model.set_params(n_estimators=2).fit(frame, target(kind)).estimators_) == 2
    tree = np.ravel(pickle.loads(pickle.dumps(model)).estimators_)[0]
    assert (tree.predict(frame[list("dcba")]) == tree.predict(X)).all()
    with pytest.raises(InputError, match="keeps no training rows"):
        tree.candidates(0, 0)


def test_a_stacks_estimators_are_copies_fitted_on_every_row():
    bases = [("bayes", engine.GaussianNB()), ("tree", engine.DecisionTreeClassifier(max_depth=2))]
    model = engine.StackingClassifier(bases).fit(X, WORDS)
    for (name, base), fitted in zip(bases, model.estimators_, strict=True):
        assert model.named_estimators_[name] is fitted and not hasattr(base, "classes_")
        np.testing.assert_allclose(fitted.predict_proba(X), base.fit(X, WORDS).predict_proba(X))
    assert engine.StackingClassifier(bases, cv="prefit").fit(X, WORDS).estimators_ == [base for _, base in bases]


@pytest.mark.parametrize(
    "model",
    [
        engine.GradientBoostingClassifier(3),
        engine.GradientBoostingRegressor(3, subsample=0.6, loss="absolute_error", random_state=0),
        engine.XGBClassifier(3, gamma=1, subsample=0.6, random_state=0),
        engine.XGBRegressor(3),
    ],
    ids=lambda model: type(model).__name__,
)
def test_a_round_adds_what_walking_its_tree_gives(model):
    steps, coded = list(model.steps(UNTIDY, target(model))), model.coding_.encode(UNTIDY)
    for step in steps:
        assert (step.leaf == step.tree.apply(coded, step.tree.roots)).all()
        np.testing.assert_allclose(step.after, step.before + model.learning_rate * step.tree.value[step.leaf, 0])
    np.testing.assert_equal(vars(joined([s.stage for s in steps])), vars(Tree.join([s.tree for s in steps])))


@pytest.mark.parametrize("options", [{"max_depth": 2}, {"max_leaf_nodes": 3}, {"max_depth": 3, "ccp_alpha": 0.02}])
def test_an_adaboost_round_is_its_estimator_fitted_to_the_weights(options):
    tree = engine.DecisionTreeClassifier(**options)
    for step in engine.AdaBoostClassifier(tree, 4).steps(UNTIDY, WORDS):
        assert (step.wrong == (tree.fit(UNTIDY, WORDS, step.weights).predict(UNTIDY) != WORDS)).all()


def shown(value):
    """A copy of all that a record holds or works out, each part of which must refuse to change."""
    if isinstance(value, Record):
        with pytest.raises(FrozenInstanceError):
            value.anything = 0
        later = [name for name in dir(value) if isinstance(getattr(type(value), name, None), lazy)]
        return [shown(getattr(value, name)) for name in sorted({*vars(value), *later})]
    if isinstance(value, np.ndarray):
        assert not value.flags.writeable
        return value.copy()
    if isinstance(value, tuple):
        return [shown(part) for part in value]
    assert isinstance(value, int | float | str | np.generic | None)
    return value


MODELS = {
    "SplitStep(t=0, j=0, s=": engine.DecisionTreeRegressor(max_depth=2),
    "NodeStep(node=0, A=0, g(D, A)=[": engine.C45Classifier(max_depth=2),
    "TreeStep(b=1, Z*=[": engine.RandomForestClassifier(3, random_state=0),
    "RoundStep(m=1, e=": engine.AdaBoostClassifier(n_estimators=3, resample=True, random_state=0),
    "BoostStep(m=1, leaves=": engine.GradientBoostingClassifier(3),
    "XGBStep(t=1, T=": engine.XGBRegressor(3, gamma=1),
    "FoldStep(k=1, rows=[": engine.StackingClassifier([("tree", engine.DecisionTreeClassifier())], cv=2),
}


@pytest.mark.parametrize("printed", MODELS)
def test_records_are_frozen_and_print_on_one_line(printed):
    model = MODELS[printed]
    table = X if isinstance(model, engine.StackingClassifier) else UNTIDY
    steps, as_yielded = zip(*((step, shown(step)) for step in model.steps(table, target(model))), strict=True)
    for fitted in vars(model).values():
        if isinstance(fitted, np.ndarray) and fitted.dtype.kind in "if" and fitted is not X:
            fitted[...] = 0
    np.testing.assert_equal([shown(step) for step in steps], list(as_yielded))
    assert str(steps[0]).startswith(printed)
    assert all("\n" not in str(step) and len(str(step)) < 260 for step in steps)


def test_pruning_records_print_in_the_books_symbols():
    tree = engine.DecisionTreeClassifier().fit([[0], [1]], [0, 1]).tree_
    assert str(list(weakest_link_steps(tree))[-1]) == "LinkStep(k=1, t=0, α=0.5, R(T)=0.5, |T|=1)"
    assert str(next(prune_by_penalty(tree, 2))) == "Verdict(t=0, C(split)=4, C(leaf)=3, cut=True)"
