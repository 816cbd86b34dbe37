"""The models that take part, each with its parameters and its counterpart in the exported script."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from byhand import engine
from byhand.data import Note
from byhand.engine.baseline import CommonestClass, Mean
from byhand.engine.bayes import MixedNB
from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab import Choice, Control, Count, LogScale
from byhand.lab.script import literal

from . import networks
from .study import MOST_ROWS, Encoding, Preparation, Study

BASELINE = "baseline"

_MOST_QDA_CELLS = 500_000  # in all the classes' covariances
_MOST_NETWORK_CELLS = 200_000  # of the rows that every epoch goes through


@dataclass(frozen=True, eq=False)
class Entrant:
    """`name` is the model's class, here and in scikit-learn or XGBoost. The first control is the main parameter."""

    id: str
    title: str
    name: str
    controls: tuple[Control, ...] = ()
    encoding: Encoding = "one-hot"
    most_rows: int = MOST_ROWS  # to train on
    fixed: Mapping[str, Any] = field(default_factory=dict)
    build: Callable[..., Any] | None = None  # where the engine has no class of that name
    peer: str | None = None  # the script's expression, where it is not `name(parameters)`; "" for none
    refusal: InputError | None = None  # where even the fewest rows are over its budget
    remark: Note | None = None  # what the budget changed, besides the rows

    @property
    def defaults(self) -> dict[str, Any]:
        return {control.name: control.default for control in self.controls}

    def model(self, values: Mapping[str, Any], preparation: Preparation, rows: int) -> Any:
        parameters = {**self.fixed, **values}
        if "n_neighbors" in parameters:
            parameters["n_neighbors"] = min(parameters["n_neighbors"], rows)
        return self.build(preparation, **parameters) if self.build else getattr(engine, self.name)(**parameters)

    def expression(self, values: Mapping[str, Any]) -> str:
        arguments = ", ".join(f"{name}={literal(value)}" for name, value in {**self.fixed, **values}.items())
        template = "{name}({arguments})" if self.peer is None else self.peer
        return template.format(name=self.name, arguments=arguments, **self.fixed, **values)


def _depth(default: int) -> Count:
    return Count("max_depth", N_("Greatest depth"), default, 1, 20)


def _trees(default: int) -> Count:
    return Count("n_estimators", N_("Number of trees"), default, 1, 300)


def _rate(default: float) -> LogScale:
    return LogScale("learning_rate", N_("Learning rate η"), default, 0.01, 1)


_C = LogScale("C", N_("C (smaller is simpler)"), 1.0, 0.01, 100)
_LEAF = Count("min_samples_leaf", N_("Fewest rows in a leaf"), 1, 1, 50)
_K = Count("n_neighbors", N_("Neighbours k"), 5, 1, 50)
_KERNEL = Choice("kernel", N_("Kernel function"), "rbf", {"rbf": N_("RBF (Gaussian)"), "linear": N_("linear kernel")})
_XGBOOST = "{name}({arguments}, tree_method='exact')"  # it then splits at midpoints, as ours does
_LASSO = "{name}({arguments}, tol=1e-8, max_iter=100_000)"
_NETWORK = (
    "{name}(hidden_layer_sizes=({units},), learning_rate_init={learning_rate_init}, alpha={alpha}, "
    "max_iter={max_iter}, random_state={random_state})"
)
_STACKED = """StackingClassifier([
        ("logistic", LogisticRegression(solver="newton-cholesky", tol=1e-8)),
        ("tree", DecisionTreeClassifier(max_depth=4, random_state=0)),
        ("neighbours", KNeighborsClassifier()),
    ], LogisticRegression(solver="newton-cholesky", tol=1e-8), cv=InnerFolds({cv}))"""


def _stack(preparation: Preparation, **parameters: Any) -> Any:
    members = [engine.LogisticRegression(), engine.DecisionTreeClassifier(max_depth=4), engine.KNeighborsClassifier()]
    return engine.StackingClassifier([(type(member).__name__, member) for member in members], **parameters)


def _bayes(preparation: Preparation, **parameters: Any) -> Any:
    return MixedNB(
        categorical=[j for j, levels in enumerate(preparation.encoder.levels) if levels is not None], **parameters
    )


def _network(study: Study) -> Entrant:
    controls = (
        Count("units", N_("Units in a hidden layer"), 16, 1, 100),
        LogScale("alpha", N_("L2 penalty α"), 0.1, 1e-5, 100),
        LogScale("learning_rate_init", N_("Learning rate η"), 0.01, 1e-4, 1),
        Count("max_iter", N_("Epochs, at most"), 200, 1, 500),
    )
    return Entrant(
        "network",
        N_("Neural network (MLP)"),
        "MLPClassifier" if study.classes else "MLPRegressor",
        controls,
        "scaled",
        int(np.clip(_MOST_NETWORK_CELLS // study.width, 200, 3000)),
        {"random_state": study.seed},
        build=networks.classifier if study.classes else networks.regressor,
        peer=_NETWORK if study.classes else f"TransformedTargetRegressor({_NETWORK}, transformer=StandardScaler())",
    )


def _discriminants(study: Study) -> list[Entrant]:
    """Without some regularisation, a 0/1 column that is constant in one class would rule QDA out."""
    rounder = LogScale("reg_param", N_("Regularisation of the covariances"), 0.05, 0.001, 1)
    lda = Entrant("lda", N_("Linear discriminant (LDA)"), "LinearDiscriminantAnalysis", (), "scaled")
    qda = Entrant(
        "qda",
        N_("Quadratic discriminant (QDA)"),
        "QuadraticDiscriminantAnalysis",
        (rounder,),
        "scaled",
        peer="RegularisedQDA({arguments})",
    )
    return [lda, qda] if len(study.classes) * study.width**2 <= _MOST_QDA_CELLS else [lda]


def _shared(kind: str, seed: int) -> list[Entrant]:
    """The models that come as a Classifier and as a Regressor."""
    seeded = {"random_state": seed}
    return [
        Entrant("knn", N_("Nearest neighbours"), f"KNeighbors{kind}", (_K,), "scaled", 10_000),
        Entrant("tree", N_("Decision tree (CART)"), f"DecisionTree{kind}", (_depth(5), _LEAF), fixed=seeded),
        Entrant(
            "gbdt",
            N_("Gradient boosting"),
            f"GradientBoosting{kind}",
            (_trees(100), _rate(0.1), _depth(3)),
            most_rows=5000,
            fixed=seeded,
        ),
        Entrant(
            "xgboost",
            N_("XGBoost"),
            f"XGB{kind}",
            (_trees(50), _rate(0.2), _depth(4)),
            most_rows=10_000,
            peer=f"WithGaps({_XGBOOST})" if kind == "Classifier" else _XGBOOST,
        ),
        Entrant(
            "forest",
            N_("Random forest"),
            f"RandomForest{kind}",
            (_trees(100), _LEAF),
            most_rows=5000,
            fixed=seeded,
        ),
    ]


def _classifiers(study: Study) -> list[Entrant]:
    smoothing = LogScale("alpha", N_("Smoothing of counts"), 1.0, 0.01, 100)
    all_text = not any(study.table.columns[name].numeric for name in study.frame.columns)
    newton = "{name}({arguments}, solver='newton-cholesky', tol=1e-8)"
    id3 = Entrant("id3", N_("Decision tree (ID3)"), "ID3Classifier", (_depth(5),), "codes", 5000, peer="")
    return [
        Entrant(BASELINE, N_("Baseline: the commonest class"), "DummyClassifier", build=lambda _: CommonestClass()),
        Entrant("logistic", N_("Logistic regression"), "LogisticRegression", (_C,), "scaled", peer=newton),
        Entrant("bayes", N_("Naive Bayes"), "MixedNB", (smoothing,), "codes", build=_bayes),
        *_discriminants(study),
        Entrant("perceptron", N_("Perceptron"), "Perceptron", (), "scaled", 3000, {"random_state": study.seed}),
        Entrant("svm", N_("Support vector machine"), "SVC", (_C, _KERNEL), "scaled", 3000),
        *([id3] if all_text else []),
        Entrant("c45", N_("Decision tree (C4.5)"), "C45Classifier", (_depth(5),), "codes", 5000, peer=""),
        Entrant(
            "adaboost",
            N_("AdaBoost"),
            "AdaBoostClassifier",
            (_trees(50), _rate(1.0)),
            most_rows=20_000,
            fixed={"random_state": study.seed},
        ),
        Entrant(
            "stacking",
            N_("Stacking"),
            "StackingClassifier",
            (Count("cv", N_("Inner folds"), 5, 2, 10),),
            "scaled",
            3000,
            build=_stack,
            peer=_STACKED,
        ),
        _network(study),
        *_shared("Classifier", study.seed),
    ]


def _regressors(study: Study) -> list[Entrant]:
    penalty = LogScale("alpha", N_("Penalty α"), 1.0, 0.01, 1000)
    unit = 10.0 ** round(np.log10(study.y.std()))  # the lasso's α is in the target's units
    lasso = replace(penalty, default=unit / 100, low=unit / 10_000, high=unit)
    return [
        Entrant(BASELINE, N_("Baseline: the mean"), "DummyRegressor", build=lambda _: Mean()),
        Entrant("linear", N_("Linear regression"), "LinearRegression", (), "dummies"),
        Entrant("ridge", N_("Ridge regression"), "Ridge", (penalty,), "scaled"),
        Entrant("lasso", N_("Lasso"), "Lasso", (lasso,), "scaled", peer=_LASSO),
        _network(study),
        *_shared("Regressor", study.seed),
    ]


def _clusterings(study: Study) -> list[Entrant]:
    seeded = {"random_state": study.seed}
    count = Count("n_clusters", N_("Clusters K"), 3, 2, 10)
    linkages = {
        "ward": N_("Hierarchical, Ward"),
        "average": N_("Hierarchical, average"),
        "single": N_("Hierarchical, single"),
    }
    return [
        Entrant("kmeans", N_("k-means"), "KMeans", (count,), "scaled", 2000, seeded | {"n_init": 10}),
        Entrant(
            "mixture",
            N_("Gaussian mixture"),
            "GaussianMixture",
            (replace(count, name="n_components"),),
            "scaled",
            2000,
            seeded,
        ),
        *(
            Entrant(
                way,
                title,
                "AgglomerativeClustering",
                (count,),
                "scaled",
                2000,
                {"linkage": way},
            )
            for way, title in linkages.items()
        ),
    ]


def entrants(study: Study) -> dict[str, Entrant]:
    """Those that fit the task, roughly the quickest first."""
    listing = {"classification": _classifiers, "regression": _regressors, "none": _clusterings}[study.task]
    return {entrant.id: entrant for entrant in listing(study)}
