"""The model that each view shows, as the lab's own code sets it up. It need not be fitted."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from byhand import engine
from byhand.engine.base import Estimator
from byhand.lab import Problem, Settings
from byhand.lab.run import Run
from byhand.pages.bayes_knn.bayes import table as bayes
from byhand.pages.bayes_knn.knn import sweep as knn
from byhand.pages.clustering.dbscan import run as dbscan
from byhand.pages.clustering.hierarchical import points as hierarchical
from byhand.pages.clustering.hierarchical.cutting import Cut
from byhand.pages.clustering.hierarchical.working import Working
from byhand.pages.clustering.kmeans import run as kmeans
from byhand.pages.clustering.kmeans.start import chosen_start
from byhand.pages.clustering.mixture import fit as mixture
from byhand.pages.ensembles.adaboost import fit as adaboost
from byhand.pages.ensembles.forest import fit as forest
from byhand.pages.ensembles.gbdt import fit as gbdt
from byhand.pages.ensembles.stacking import fit as stacking
from byhand.pages.ensembles.xgboost import fit as xgboost
from byhand.pages.networks.backprop import training
from byhand.pages.networks.perceptron.exercise import plan_of
from byhand.pages.networks.perceptron.walk import Plan
from byhand.pages.projection.lda.controls import DDOF
from byhand.pages.projection.pca.analysis import Analysis
from byhand.pages.regression.collinearity import paths
from byhand.pages.svm.common import TOLERANCE
from byhand.pages.svm.dual.posed import Posed
from byhand.pages.svm.kernels import model as kernels
from byhand.pages.trees.common import cart
from byhand.pages.trees.families.family import Family
from byhand.pages.trees.grow import growth
from byhand.pages.trees.regression import fitting as regression_tree

Maker = Callable[[Problem, Settings], Estimator]


def _normal(problem: Problem, settings: Settings) -> Estimator:
    if settings.alpha and settings.fit_intercept and settings.penalise_intercept:
        raise ValueError("None of the engine's models penalises the intercept. Set penalise_intercept=False.")
    name, penalty = ("Ridge", [settings.alpha]) if settings.alpha else ("LinearRegression", [])
    return _made(name, *penalty, fit_intercept=settings.fit_intercept)


def _penalised(problem: Problem, settings: Settings) -> Estimator:
    path, chosen = paths.path_of(problem, settings)
    alpha = float(path.alphas[chosen])
    return _made("Lasso", alpha, tol=1e-10, max_iter=100_000) if settings.penalty == "lasso" else _made("Ridge", alpha)


def _dual(problem: Problem, settings: Settings) -> Estimator:
    kernel = Posed.of(problem, settings).kernel
    return _made("SVC", settings.C, kernel.name, kernel.degree, kernel.gamma, kernel.coef0, tol=TOLERANCE)


def _kmeans(problem: Problem, settings: Settings) -> Estimator:
    placed, _notes = chosen_start(problem, settings)
    return kmeans.model_of(problem, settings, settings.random_state, placed, settings.metric)


def _agglomerative(problem: Problem, settings: Settings) -> Estimator:
    if settings.ties != "any":
        raise ValueError("The engine's model takes tied merges as it finds them. Set ties='any'.")
    merges = hierarchical.merges_of(problem, settings)
    count = Cut.of(Working.of(problem, merges), settings).count
    return _made("AgglomerativeClustering", count, linkage=merges.linkage, metric=merges.metric)


def _boosted(problem: Problem, settings: Settings, rounds: int, patience: int = 0) -> Estimator:
    """One that stopped early is given the rounds that it keeps, since a refit has no held-out rows to watch."""
    model = xgboost.fit(problem, xgboost.parameters(settings, rounds, patience)).model
    kept = model.best_iteration + 1 if patience else rounds
    return _made(type(model).__name__, **model.get_params() | {"n_estimators": kept, "early_stopping_rounds": None})


def _components(problem: Problem, settings: Settings, kept: int | None = None) -> Estimator:
    analysis = Analysis.of(problem, settings)
    return _made("PCA", kept and min(kept, analysis.most), ddof=analysis.ddof, sign=settings.sign)


def _normals(problem: Problem, settings: Settings) -> Estimator:
    ddof = DDOF[settings.variance] or 0
    count = len(np.unique(problem.y))
    priors = np.full(count, 1 / count) if settings.priors == "equal" else None
    if settings.model != "bayes":
        name = "LinearDiscriminantAnalysis" if settings.model == "lda" else "QuadraticDiscriminantAnalysis"
        return _made(name, priors=priors, ddof=ddof)
    if priors is not None:
        raise ValueError("The engine's naive Bayes counts its priors. Set priors='shares'.")
    return _made("GaussianNB", ddof=ddof)


def _perceptron(plan: Plan) -> Estimator:
    """The engine counts the second class as +1. With the first as +1, every weight has the other sign."""
    start = plan.start and tuple(weight if plan.plus else -weight for weight in plan.start)
    return _made("Perceptron", **plan.options | {"start": start, "shuffle": False})


def _made(name: str, *parameters: Any, **named: Any) -> Estimator:
    model: Estimator = getattr(engine, name)(*parameters, **named)
    return model


def _least_squares(problem: Problem, settings: Settings) -> Estimator:
    return _made("LinearRegression")


# By lab, and then by its views.
MAKERS: Mapping[str, Mapping[str, Maker]] = {
    "fit": {"solve guess projection table derive": _least_squares, "normal": _normal},
    "diagnose": {"coefficients bands residuals": _least_squares},
    "collinearity": {"paths": _penalised},
    "margins": {"": lambda p, s: _made("SVC", s.C, "linear", tol=TOLERANCE)},
    "logistic": {"score odds softmax": lambda p, s: _made("LogisticRegression", s.C)},
    "dual": {"derive smo": lambda p, s: _made("SVC", s.C, "linear", tol=TOLERANCE), "exercise": _dual},
    "kernels": {"boundary": kernels.fitted},
    "grow": {"regions columns": lambda p, s: cart.grown(p, s, *growth.PARAMETERS)[0]},
    "regression": {"staircase columns": lambda p, s: cart.grown(p, s, *regression_tree.PARAMETERS)[0]},
    "families": {"one rules": lambda p, s: Family.fitted(p, s, s.family).model},
    "forest": {"bootstrap vote importance": lambda p, s: forest.forest_of(p, s).model},
    "adaboost": {"weights vote table": lambda p, s: adaboost.fit_of(p, s).model},
    "gbdt": {"fits table": lambda p, s: gbdt.fit(p, gbdt.parameters(s)).model},
    "xgboost": {
        "rows table": lambda p, s: _boosted(p, s, s.n_estimators),
        "splits": lambda p, s: _boosted(p, s, s.tree),
        "rounds": lambda p, s: _boosted(p, s, s.n_estimators, s.early_stopping_rounds),
    },
    "stacking": {"folds leak": lambda p, s: stacking.out_of_fold(p, s).model},
    "kmeans": {"steps table": _kmeans},
    "mixture": {"steps density sample": lambda p, s: mixture.fitted(p, s)[0].model},
    "hierarchical": {"points table": _agglomerative},
    "dbscan": {"points spread radius table": lambda p, s: dbscan.chosen_run(p, s).model},
    "pca": {
        "turn loadings derive": _components,
        "steps": lambda p, s: _components(p, s, s.kept),
        "variance svd": lambda p, s: _components(p, s, s.n_components),
    },
    "lda": {"turn fisher derive project": lambda p, s: _made("LinearDiscriminantAnalysis"), "classify": _normals},
    "perceptron": {
        "primal": lambda p, s: _perceptron(Plan.of(p, s)),
        "dual": lambda p, s: _perceptron(Plan.of(p, s, dual=True)),
        "exercise": lambda p, s: _perceptron(plan_of(p, s)),
    },
    "backprop": {"train columns": lambda p, s: training.trained(p, s).model},
    "bayes": {
        "table": bayes.fit,
        "gaussian": lambda p, s: _made("GaussianNB", ddof=int(s.variance == "n-1")),
    },
    "knn": {"probe case": lambda p, s: knn.fit(p, min(s.n_neighbors, len(p.y)), s.weights, s.metric)},
}


def model_shown(run: Run) -> Estimator:
    lab = run.setup.lab
    makers = {view: make for views, make in MAKERS.get(lab.id, {}).items() for view in views.split(" ")}
    if not makers:
        raise ValueError(f"The lab {lab.id!r} fits no single model that could be taken out.")
    if run.view.id not in makers:
        raise ValueError(f"mode={run.view.id!r} shows no single model. These modes do: {', '.join(makers)}.")
    if run.needs is None:
        raise ValueError("With these settings the lab has no table to fit a model on.")
    if run.problem.is_narrowed:
        raise ValueError("The lab leaves out some columns of so wide a table. Choose fewer `columns`.")
    return makers[run.view.id](run.problem, run.settings)
