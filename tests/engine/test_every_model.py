"""What every model does with what it is handed."""

import inspect
from dataclasses import fields, is_dataclass

import numpy as np
import pandas as pd
import pytest

from byhand import engine
from byhand.data.prepare import Encoder, Scaler
from byhand.engine import InputError
from byhand.engine.base import Classifier, Regressor, r_squared
from byhand.engine.ensembles.tree_sum import TreeEnsemble
from byhand.engine.linear.robust import fit_absolute
from byhand.engine.svm.crammer_singer import CrammerSingerSVC
from byhand.engine.trees.cart import DecisionTree
from byhand.engine.trees.multiway import MultiwayTree
from byhand.rounding import is_constant, steadied

MODELS = [getattr(engine, name) for name in engine.__all__ if name not in ("InputError", "surface", "CategoricalHMM")]
MODELS.append(CrammerSingerSVC)
SETTINGS = {"random_state": 0, "n_estimators": 8, "n_clusters": 3, "n_components": 2, "alpha": 1e-3, "oob_score": True}
FITTING = ("fit", "steps", "fit_predict", "fit_transform", "cost_complexity_pruning_path")

rng = np.random.default_rng(0)
FRAME = pd.DataFrame(rng.integers(0, [9, 5, 3], (60, 3)).astype(float), columns=["a", "b", "c"])
NUMBER = (FRAME.a - FRAME.b + rng.normal(size=60)).to_numpy()
CLASS = (NUMBER > 2).astype(int)
ROUNDED = 0.3 + np.spacing(0.3) * (6 * CLASS + rng.integers(2, size=60))  # its last digits give the class away


def over(*kinds, but=()):
    chosen = [model for model in MODELS if issubclass(model, kinds or object) and not issubclass(model, but)]
    return pytest.mark.parametrize("kind", chosen, ids=lambda kind: kind.__name__)


def made(kind):
    model = kind(**{field.name: SETTINGS[field.name] for field in fields(kind) if field.name in SETTINGS})
    if kind is engine.StackingClassifier:
        model.estimators = [("bayes", engine.GaussianNB()), ("logistic", engine.LogisticRegression())]
    return model


def target(kind):
    return NUMBER if issubclass(kind, Regressor) else CLASS


def plain(value):
    if is_dataclass(value):
        return plain(list(vars(value).values()))
    return [plain(part) for part in value] if isinstance(value, list | tuple) or inspect.isgenerator(value) else value


def answers(model, X, y):
    """From each public method that takes rows."""
    found = {}
    for name, method in inspect.getmembers(type(model), inspect.isfunction):
        takes = list(inspect.signature(method).parameters)[1:]
        if name.startswith("_") or name in FITTING or takes[:1] not in (["X"], ["row"]):
            continue
        first = X if takes[0] == "X" else X.iloc[0] if isinstance(X, pd.DataFrame) else X[0]
        try:
            found[name] = plain(method(model, first, y) if "y" in takes else method(model, first))
        except NotImplementedError:
            continue
    return found


@over()
def test_columns_are_taken_by_name(kind):
    y = target(kind)
    model = made(kind).fit(FRAME, y)
    assert list(model.feature_names_in_) == ["a", "b", "c"]
    expected = answers(model, FRAME, y)
    np.testing.assert_equal(answers(model, FRAME[["c", "a", "b"]], y), expected)
    if not expected:  # a hierarchy says nothing of new rows
        return
    np.testing.assert_allclose(model.response(FRAME.to_numpy()), expected["response"])
    np.testing.assert_allclose(model.response(X=pd.DataFrame(FRAME.to_numpy())), expected["response"])
    for other in (FRAME.rename(columns={"b": "z"}), FRAME[["a", "b"]], FRAME[["a", "a", "c"]], FRAME.assign(z=1)):
        with pytest.raises(InputError, match=r"fitted on the columns \['a', 'b', 'c'\]"):
            (model.predict if hasattr(kind, "predict") else model.transform)(other)


@over()
def test_each_fit_takes_the_names_afresh(kind):
    model, renamed = made(kind).fit(FRAME, target(kind)), FRAME.set_axis([2021, 2020, 2019], axis=1)
    list(model.steps(renamed, target(kind)))
    assert list(model.feature_names_in_) == [2021, 2020, 2019]
    if hasattr(model, "fit_predict"):
        assert len(model.fit_predict(FRAME)) == 60 and model.feature_names_in_[0] == "a"
    assert not hasattr(model.fit(FRAME.to_numpy(), target(kind)), "feature_names_in_")


def test_names_hold_for_rows_that_come_by_other_ways():
    turned = FRAME[["c", "a", "b"]]
    models = [engine.XGBClassifier(early_stopping_rounds=3) for _ in range(2)]
    models[0].fit(FRAME, CLASS, eval_set=[(FRAME, CLASS)])
    models[1].fit(FRAME, CLASS, eval_set=[(turned, CLASS[:, None])])
    assert models[0].best_iteration == models[1].best_iteration > 5
    bayes = engine.GaussianNB().fit(turned, CLASS)
    stack = engine.StackingClassifier([("bayes", bayes)], cv="prefit").fit(FRAME, CLASS)
    assert np.array_equal(stack.transform(FRAME)[:, 0], bayes.predict_proba(turned)[:, 1])


@over(Classifier, Regressor)
def test_y_may_be_a_column_and_must_match_the_rows(kind):
    y = target(kind)
    model = made(kind).fit(FRAME, y)
    expected = answers(model, FRAME, y)
    for column in (y[:, None], pd.DataFrame({"y": y}), y[:, None].tolist()):
        again = made(kind).fit(FRAME, column)
        np.testing.assert_equal(answers(again, FRAME, column), expected)
        assert getattr(again, "oob_score_", None) == getattr(model, "oob_score_", None)
    for wrong in (y[:1], y[0], y[None], np.column_stack([y, y])):
        with pytest.raises(InputError, match="one value for each"):
            model.score(FRAME, wrong)


WORDS = np.array(["no", "yes"])[CLASS].tolist()
NO_CLASSES = {
    "missing .* row 59": [
        [*WORDS[:-1], np.nan],
        [*WORDS[:-1], None],
        [*CLASS[:-1], np.nan],
        np.array([*CLASS[:-1], np.nan], dtype=object),
        *(pd.Series([*WORDS[:-1], None], dtype=dtype) for dtype in ("str", "string", "category")),
        pd.Series([*CLASS[:-1], None], dtype="Int64"),
        pd.Series([*CLASS[:-1].astype(bool), None], dtype="boolean"),
        pd.to_datetime(pd.Series([*CLASS[:-1], None])),
    ],
    "Use a regressor": [NUMBER, NUMBER.astype(object), NUMBER.astype(np.float32)],
}


@over(Classifier)
def test_missing_labels_and_measurements_are_no_classes(kind):
    model = made(kind).fit(FRAME, WORDS)
    for cause, targets in NO_CLASSES.items():
        for y in targets:
            for method in (made(kind).fit, model.score):
                with pytest.raises(InputError, match=cause):
                    method(FRAME, y)
    with pytest.raises(InputError, match="One is text"):
        model.score(FRAME, CLASS)
    for y in (CLASS.astype(float), CLASS.astype(bool), np.array(["nan", "o"])[CLASS].tolist(), pd.Series(WORDS)):
        assert made(kind).fit(FRAME, y).score(FRAME, y) == model.score(FRAME, WORDS)


@over(but=(DecisionTree, MultiwayTree, TreeEnsemble, engine.CategoricalNB))  # which tell any two floats apart
def test_rounding_is_not_scaled_into_data(kind):
    exact, rounded = FRAME.assign(d=0.3), FRAME.assign(d=ROUNDED)
    one, other = (made(kind).fit(X, target(kind)) for X in (exact, rounded))
    if hasattr(kind, "predict") or hasattr(kind, "transform"):
        np.testing.assert_allclose(other.response(rounded), one.response(exact), rtol=1e-3, atol=1e-3)
    else:
        assert (one.labels_ == other.labels_).all()


def test_nor_is_it_with_no_penalty_or_no_other_column():
    X = FRAME.assign(d=ROUNDED)
    for model in (engine.Ridge(0), engine.Lasso(0), engine.LogisticRegression(C=np.inf)):
        assert model.fit(X, CLASS).coef_.ravel()[-1] == 0
    assert fit_absolute(X.to_numpy(), NUMBER).coef[-1] == pytest.approx(0, abs=1e-9)
    assert np.ptp(engine.SVC().fit(X[["d"]], CLASS).decision_function(X[["d"]])) < 1e-9
    assert (r_squared(ROUNDED, np.full(60, 0.3)), r_squared(ROUNDED, np.full(60, 0.4))) == (1, 0)


def test_a_table_is_prepared_with_such_a_column_constant():
    X = FRAME.assign(d=ROUNDED)
    assert np.abs(Scaler.fit(X.to_numpy()).apply(X.to_numpy())[:, -1]).max() < 1e-15
    encoder = Encoder.fit(X, "codes", fill=False)
    assert np.ptp(encoder.transform(X), axis=0).tolist() == [8, 4, 2, 0]
    assert encoder.transform(X.assign(d=0.31))[0, -1] == 0.31


def test_a_small_unit_or_a_large_offset_is_no_rounding():
    steps = np.arange(100.0)
    X = np.column_stack([1e-300 * steps, 1e15 + steps, 1.7e9 + steps / 1e4, steps == 51, np.sign(steps - 50) * 1e308])
    assert not is_constant(X).any() and steadied(X) is X
    gappy = np.array([[0.1 + 0.2, np.nan], [np.nan, np.nan], [0.3, np.nan]])
    np.testing.assert_equal(steadied(gappy), [[0.3, np.nan], [np.nan, np.nan], [0.3, np.nan]])
