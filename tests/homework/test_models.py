"""Taking a model and a table out of a lab, and opening a lab for a model."""

import numpy as np
import pandas as pd
import pytest
import xgboost
from sklearn import (
    cluster,
    decomposition,
    discriminant_analysis,
    ensemble,
    linear_model,
    mixture,
    naive_bayes,
    neighbors,
    neural_network,
    svm,
    tree,
)
from sklearn.metrics import r2_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler

import byhand
from byhand import engine
from byhand.homework.models.shown import MAKERS, model_shown
from byhand.pages.networks.backprop.training import trained

RANDOM = np.random.default_rng(3)
X = pd.DataFrame(RANDOM.normal(size=(90, 4)) * [1, 3, 2, 1] + [0, 10, 0, 5], columns=["a", "b", "c", "d"]).round(4)
NUMBER = pd.Series(2 * X.a - X.b / 2 + X.c + RANDOM.normal(size=90), name="price").round(4)
CLASS = pd.Series(np.where(NUMBER.median() < NUMBER, "high", "low"), name="level")
BIT = (CLASS == "high").astype(int)
VIEWS = [(lab, view) for lab, makers in MAKERS.items() for views in makers for view in views.split(" ")]


@pytest.mark.parametrize(("lab", "view"), VIEWS)
def test_the_model_that_is_taken_out_predicts_as_the_labs_own(lab, view):
    work = byhand.work(lab, mode=view) if view else byhand.work(lab)
    run, model = work._run, work.model
    shown, problem = model_shown(run), run.problem
    rows = problem.named(problem.Z) if any(problem.levels) else problem.Z
    is_fitted = any(name.endswith("_") for name in vars(shown))
    own = shown if is_fitted else shown.fit(rows, None if problem.task == "none" else problem.y)
    if lab == "pca":
        assert model.transform(work.X) == pytest.approx(own.transform(rows))
    elif not hasattr(type(own), "predict"):
        assert np.array_equal(model.labels_, own.labels_)
    elif problem.task == "classification":
        codes = own.predict(problem.X if lab == "bayes" else rows)
        assert [*map(str, model.predict(work.X))] == [problem.classes[int(k)] for k in codes]
    else:
        assert model.predict(work.X) == pytest.approx(own.predict(rows))


EXACT = [
    (linear_model.LinearRegression(), NUMBER, "fit"),
    (linear_model.Ridge(alpha=30), NUMBER, "fit"),
    (linear_model.Lasso(alpha=0.3), NUMBER, "collinearity"),
    (linear_model.LogisticRegression(C=0.05), CLASS, "logistic"),
    (svm.SVC(C=3), CLASS, None),
    (svm.SVC(kernel="linear"), BIT.astype(bool), None),
    (tree.DecisionTreeClassifier(criterion="log_loss", max_depth=2), CLASS, "grow"),
    (tree.DecisionTreeClassifier(), BIT, "grow"),
    (tree.DecisionTreeRegressor(max_depth=3, min_samples_leaf=5), NUMBER, "regression"),
    (ensemble.AdaBoostClassifier(n_estimators=7), CLASS, "adaboost"),
    (ensemble.GradientBoostingRegressor(n_estimators=5), NUMBER, "gbdt"),
    (xgboost.XGBRegressor(n_estimators=4, max_depth=2, n_jobs=1), NUMBER, "xgboost"),
    (xgboost.XGBClassifier(n_estimators=4, n_jobs=1), BIT, "xgboost"),
    (naive_bayes.GaussianNB(), CLASS, "bayes"),
    (neighbors.KNeighborsClassifier(3, p=1), CLASS, "knn"),
    (make_pipeline(StandardScaler(), neighbors.KNeighborsRegressor(4, weights="distance")), NUMBER, "knn"),
    (cluster.AgglomerativeClustering(4, linkage="complete"), None, "hierarchical"),
    (cluster.DBSCAN(1.7, min_samples=4, metric="manhattan"), None, "dbscan"),
    (discriminant_analysis.LinearDiscriminantAnalysis(), CLASS, "lda"),
    (engine.MLPClassifier((5, 5), max_iter=30, random_state=2, n_iter_no_change=np.inf), CLASS, "backprop"),
    (engine.RandomForestClassifier(9, random_state=0), CLASS, "forest"),
]


@pytest.mark.parametrize("columns", [["a", "b"], list(X)], ids=["two columns", "four columns"])
@pytest.mark.parametrize(("model", "y", "lab"), EXACT, ids=[type(model).__name__ for model, *_ in EXACT])
def test_a_model_opens_its_lab_and_the_refit_agrees(model, y, lab, columns):
    work = byhand.work(model.fit(X[columns], y), X[columns], y)
    refit = [] if type(model).__module__.startswith("byhand") else [work.notes[0]]
    assert all("own refit" in note for note in refit)
    assert list(work.notes) == [*refit, "Its predictions differ from your model's on 0 of 90 rows."]
    assert repr(work) == f"<byhand.Work: {lab or ('kernels' if len(columns) == 2 else 'dual')}>"


def test_it_names_what_it_cannot_honour_and_counts_the_rows_that_differ():
    theirs = tree.DecisionTreeClassifier(max_depth=4, max_leaf_nodes=3, class_weight={"high": 9, "low": 1})
    work = byhand.work(theirs.fit(X.to_numpy(), CLASS), X.to_numpy(), CLASS.to_numpy())
    differing = np.sum(theirs.predict(X.to_numpy()) != work.model.predict(work.X))
    assert differing > 0 and f"on {differing} of 90 rows" in work.notes[-1]
    assert "class_weight=" in work.notes[1] and "max_leaf_nodes=3 (it has None)" in work.notes[1]
    assert "max_depth" not in work.notes[1] and work.settings["max_depth"] == 4
    assert work.notes[1] in work._repr_mimebundle_()[0]["text/markdown"].replace("\\", "")


def test_limits_steps_and_columns_that_a_lab_lacks_are_named():
    big = byhand.work(make_pipeline(MinMaxScaler(), ensemble.GradientBoostingRegressor(max_depth=9)), X, NUMBER)
    assert big.notes[1:] == ("It cannot honour: max_depth=9 (it has 6), MinMaxScaler.",)
    assert "leaves out: " in " ".join(byhand.work(mixture.GaussianMixture(2), X).notes)
    three = pd.qcut(NUMBER, 3, labels=["p", "q", "r"])
    assert "two classes: p, q" in " ".join(byhand.work(svm.SVC(), X, three).notes)
    other = linear_model.LinearRegression().fit(X[["a"]], NUMBER)
    assert "could not predict" in byhand.work(other, X, NUMBER).notes[-1]


def test_clusters_are_compared_whatever_their_numbers():
    start = X[["a", "b"]].to_numpy()[:3]
    theirs = cluster.KMeans(3, init=start, tol=0).fit(X[["a", "b"]])
    theirs.cluster_centers_ = theirs.cluster_centers_[::-1].copy()
    assert byhand.work(theirs, X[["a", "b"]]).notes[-1].endswith("on 0 of 90 rows.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((ensemble.ExtraTreesClassifier(), X, CLASS), "no lab for the model 'ExtraTreesClassifier'"),
        ((svm.SVC, X, CLASS), "not its class"),
        ((svm.SVC(), X), "needs its target"),
        ((svm.SVC(),), "X must be a table"),
        ((svm.SVC(), X, CLASS[:5]), "y must be 90 values"),
        (("grow", X, CLASS), "y goes with a model"),
        ((X,), "a lab's id or a model"),
    ],
)
def test_a_wrong_call_names_its_cause(arguments, cause):
    with pytest.raises(ValueError, match=cause):
        byhand.work(*arguments)


def test_a_model_that_standardises_takes_the_tables_own_units():
    work = byhand.work("knn", X.assign(level=CLASS), target="level", drawn=["a", "b"], holdout=0, scale=True)
    theirs = make_pipeline(StandardScaler(), neighbors.KNeighborsClassifier(7)).fit(X[["a", "b"]], CLASS)
    new = X[["a", "b"]] + 0.37
    assert list(work.model.predict(new[["b", "a"]])) == list(theirs.predict(new))
    assert work.X.equals(X[["a", "b"]]) and list(work.y) == list(CLASS)
    with pytest.raises(ValueError, match="no single model"):
        _ = byhand.work("choose-k").model


def test_the_edited_table_keeps_all_that_was_not_edited():
    table = X.assign(level=BIT)
    edits = [
        {"kind": "move", "rows": [1], "at": [7, 8]},
        {"kind": "remove", "rows": [2]},
        {"kind": "add", "at": [-1, 4], "target": 1},
    ]
    edited = byhand.work("margins", table, target="level", drawn=["a", "b"], edits=edits).table
    assert edited.drop([1, 90]).equals(table.drop([1, 2]))
    assert edited.loc[1].tolist() == [7, 8, *table.loc[1, ["c", "d", "level"]]]
    assert edited.loc[90].dropna().to_dict() == {"a": -1, "b": 4, "level": 1}


@pytest.mark.parametrize("kept", [None, 2, 0.9])
def test_components_are_compared_by_their_scores(kept):
    theirs = decomposition.PCA(kept).fit(X)
    theirs.components_[0] *= -1
    work = byhand.work(theirs, X)
    assert work.notes[1:] == ("Signs apart, its scores differ from your model's on 0 of 90 rows.",)
    assert work.model.explained_variance_ == pytest.approx(theirs.explained_variance_)
    whitened = byhand.work(decomposition.PCA(kept, whiten=True).fit(X), X)
    assert "whiten=True" in whitened.notes[1] and "on 0 of" not in whitened.notes[2]


def test_priors_and_the_order_of_the_rows_reach_the_lab():
    two, skewed = X[["a", "b"]], NUMBER.quantile(0.8) < NUMBER
    theirs = discriminant_analysis.QuadraticDiscriminantAnalysis(priors=[0.5, 0.5]).fit(two, skewed)
    assert byhand.work(theirs, two, skewed).notes[1:] == ("Its predictions differ from your model's on 0 of 90 rows.",)
    apart = two - two.mean() + 9 * BIT.to_numpy()[:, None]
    theirs = linear_model.Perceptron(eta0=0.5, shuffle=False, tol=None).fit(apart, BIT)
    assert byhand.work(theirs, apart, BIT).model.coef_ == pytest.approx(theirs.coef_)


def test_a_network_that_learnt_a_standardised_target_predicts_in_its_units():
    work = byhand.work("backprop", X.assign(price=1000 * NUMBER), mode="columns", target="price", holdout=0, scale=True)
    training = trained(work._run.problem, work._run.settings)
    predicted = work.model.predict(work.X)
    assert predicted == pytest.approx(training.predictions(training.last, work._run.problem.Z))
    assert work.model.score(work.X, work.y) == pytest.approx(r2_score(work.y, predicted))
    uneven = byhand.work(neural_network.MLPRegressor(hidden_layer_sizes=(8, 3)), X, NUMBER)
    assert "hidden_layer_sizes=(8, 3) (it has (8, 8))" in uneven.notes[1]


def test_the_discriminant_lab_gives_the_model_that_is_chosen():
    kinds = [type(byhand.work("lda", mode="classify", model=kind).model.model) for kind in ("lda", "qda", "bayes")]
    assert kinds == [engine.LinearDiscriminantAnalysis, engine.QuadraticDiscriminantAnalysis, engine.GaussianNB]
    with pytest.raises(ValueError, match="priors='shares'"):
        _ = byhand.work("lda", mode="classify", model="bayes", priors="equal").model


def test_the_objective_that_xgboost_sets_for_three_classes_is_honoured_and_a_change_ends_the_notes():
    X, y = pd.DataFrame({"a": np.arange(30.0), "b": np.arange(30.0) % 7}), np.arange(30) // 10
    work = byhand.work(xgboost.XGBClassifier(n_estimators=3, max_depth=2).fit(X, y), X, y)
    assert len(work.notes) == 2 and "on 0 of 30 rows" in work.notes[1]
    work.set(max_depth=1)
    assert work.notes == ()
