"""Our models within scikit-learn's tools, and under its own checks."""

import subprocess
import sys

import numpy as np
import pytest
from sklearn import ensemble, linear_model, naive_bayes, svm
from sklearn.base import clone, is_classifier, is_regressor
from sklearn.compose import make_column_transformer
from sklearn.exceptions import NotFittedError
from sklearn.metrics import accuracy_score, r2_score
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils.estimator_checks import check_estimator

from byhand import engine
from byhand.engine.base import Classifier, Regressor
from tests.engine.test_every_model import CLASS, FRAME, made, over, target
from tests.support import ROOT

EVERY = ""
# docs/engine.md gives the reason for each.
WORDED_OTHERWISE = {
    "check_all_zero_sample_weights_error",
    "check_classifiers_regression_target",
    "check_complex_data",
    "check_dtype_object",
    "check_estimators_empty_data_messages",
    "check_fit2d_1sample",
    "check_fit2d_predict1d",
    "check_fit_non_negative",
    "check_n_features_in_after_fitting",
    "check_positive_only_tag_during_fit",
    "check_requires_y_none",
}
NOT_APPLYING = {
    "check_supervised_y_2d": EVERY,
    "check_dont_overwrite_parameters": "XGB",
    "check_estimators_nan_inf": "CategoricalNB",
    "check_classifiers_train": "CrammerSingerSVC",
    "check_classifiers_classes": "CrammerSingerSVC",
}


def is_our_refusal(error):
    return error is not None and (isinstance(error, engine.InputError) or is_our_refusal(error.__context__))


@over()
@pytest.mark.filterwarnings("ignore:Estimator .* does not inherit")
def test_its_estimator_checks_pass(kind):
    model = made(kind)
    model.set_params(**dict.fromkeys(model.get_params().keys() & {"oob_score"}, False))
    results = check_estimator(model, on_fail=None, on_skip=None)
    assert sum(result["status"] == "passed" for result in results) > 25
    for result in (result for result in results if result["status"] == "failed"):
        name, error = result["check_name"], result["exception"]
        is_listed = name in NOT_APPLYING and kind.__name__.startswith(NOT_APPLYING[name])
        assert is_listed or (name in WORDED_OTHERWISE and is_our_refusal(error)), f"{name}: {error!r}"


def test_the_manual_lists_the_checks_that_do_not_apply():
    manual = (ROOT / "docs" / "engine.md").read_text(encoding="utf-8")
    assert [name for name in (*WORDED_OTHERWISE, *NOT_APPLYING) if f"`{name}`" not in manual] == []


@over(Classifier, Regressor)
def test_it_is_cross_validated_in_a_pipeline(kind):
    model, y = made(kind), target(kind)
    assert (is_classifier(model), is_regressor(model)) == (issubclass(kind, Classifier), issubclass(kind, Regressor))
    scale = StandardScaler(with_mean=False)
    halves = [(np.arange(30), np.arange(30, 60))]
    (score,) = cross_val_score(make_pipeline(scale, model), FRAME, y, cv=halves, error_score="raise")
    scale.fit(FRAME[:30])
    assert score == clone(model).fit(scale.transform(FRAME[:30]), y[:30]).score(scale.transform(FRAME[30:]), y[30:])


def test_a_grid_search_chooses_as_it_does_for_their_model():
    X = FRAME + np.random.default_rng(0).normal(size=FRAME.shape)  # so that no two scores tie
    grid = {"svc__C": [0.01, 1, 100], "svc__kernel": ["linear", "rbf"]}
    ours, theirs = (
        GridSearchCV(make_pipeline(StandardScaler(), source.SVC(tol=1e-8)), grid, scoring="roc_auc").fit(X, CLASS)
        for source in (engine, svm)
    )
    assert ours.best_params_ == theirs.best_params_
    assert ours.cv_results_["mean_test_score"] == pytest.approx(theirs.cv_results_["mean_test_score"])


def test_parameters_of_models_within_a_model_go_by_scikit_learns_names():
    def stack(stacking, logistic, bayes):
        return stacking([("first", logistic()), ("second", bayes())], final_estimator=logistic())

    ours = stack(engine.StackingClassifier, engine.LogisticRegression, engine.GaussianNB)
    theirs = stack(ensemble.StackingClassifier, linear_model.LogisticRegression, naive_bayes.GaussianNB)
    for model, other in ((ours, engine.SVC()), (theirs, svm.SVC())):
        model.set_params(second__C=3, second=other, first__C=2, final_estimator__C=4)
        assert [part.C for _name, part in model.estimators] == [2, 3] and model.final_estimator.C == 4
        assert model.get_params()["second__C"] == 3 and "second__C" not in model.get_params(deep=False)
    boosted = engine.AdaBoostClassifier().set_params(estimator__max_depth=2, estimator=engine.DecisionTreeClassifier())
    assert clone(boosted).estimator.max_depth == 2
    with pytest.raises(engine.InputError, match="first__depth"):
        ours.set_params(first__depth=1)


def test_a_stack_is_scored_by_its_probabilities_and_hands_on_the_columns_names():
    by_name = make_pipeline(make_column_transformer((StandardScaler(), ["b", "a"])), engine.LogisticRegression())
    stack = engine.StackingClassifier([("bayes", engine.GaussianNB()), ("by name", by_name)])
    assert cross_val_score(stack, FRAME, CLASS, scoring="roc_auc", cv=2, error_score="raise").min() > 0.8
    bayes = stack.fit(FRAME, CLASS).estimators_[0]
    assert (bayes.predict(FRAME[["c", "b", "a"]]) == bayes.predict(FRAME)).all()


@pytest.mark.parametrize(("name", "metric"), [("Classifier", accuracy_score), ("Regressor", r2_score)])
def test_a_score_takes_sample_weights(name, metric):
    model, weights = getattr(engine, f"DecisionTree{name}")(max_depth=1).fit(FRAME, CLASS), np.arange(60)
    expected = metric(CLASS, model.predict(FRAME), sample_weight=weights)
    assert model.score(FRAME, CLASS, sample_weight=weights) == pytest.approx(expected)


def test_only_a_model_with_probabilities_has_predict_proba():
    stack = made(engine.StackingClassifier)
    assert hasattr(stack, "predict_proba")
    for model in (engine.SVC(), stack.set_params(final_estimator=engine.SVC())):
        assert not hasattr(model, "predict_proba") and not hasattr(model.fit(FRAME, CLASS), "predict_proba")
        assert model.score(FRAME, CLASS) > 0.8


def test_an_unfitted_model_raises_their_error_too():
    with pytest.raises(NotFittedError):
        engine.Ridge().predict(FRAME)


def test_the_engine_never_imports_it_unasked():
    source = """
import sys
from byhand.engine import InputError, SVC
try:
    SVC().coef_
except InputError:
    SVC().set_params(C=2).fit([[0], [1]], [0, 1]).predict([[2]])
    sys.exit("sklearn" in sys.modules)
sys.exit(2)
"""
    assert subprocess.run([sys.executable, "-c", source], cwd=ROOT / "docs").returncode == 0
