"""The records of these families are frozen, and print in the book's symbols."""

import copy
from dataclasses import fields

import numpy as np
import pytest

from byhand import engine
from byhand.engine.records import Record

rng = np.random.default_rng(0)
X = rng.integers(4, size=(30, 2)).astype(float)
Y = np.arange(30) % 2
FITS = [
    (engine.KMeans(3, n_init=2, random_state=0), X, None),
    (engine.KMeans(3, init=[[0, 0], [3, 3], [90, 90]]), X, None),
    (engine.GaussianMixture(2, random_state=0), X, None),
    (engine.AgglomerativeClustering(), X, None),
    (engine.CategoricalHMM(2, random_state=0, params="te"), X[:, :1], None),
    (engine.GaussianNB(), X, Y),
    (engine.CategoricalNB(), X, Y),
    (engine.MultinomialNB(), X, Y),
    (engine.BernoulliNB(), X, Y),
    (engine.KNeighborsClassifier(), X, Y),
]
every_fit = pytest.mark.parametrize(("model", "table", "y"), FITS, ids=[type(fit[0]).__name__ for fit in FITS])


def arrays_in(value):
    """Every array of a record. Nothing else in it may be able to change."""
    if isinstance(value, Record):
        cached = [getattr(value, name) for name in ("costs", "probabilities") if name in vars(value)]
        return arrays_in((*(getattr(value, field.name) for field in fields(value)), *cached))
    if isinstance(value, tuple):
        return [array for part in value for array in arrays_in(part)]
    assert isinstance(value, np.ndarray | int | float | str)
    return [value] if isinstance(value, np.ndarray) else []


def fitted_arrays(model):
    found = [getattr(model, name, None) for name in dir(model) if name.endswith("_") and not name.startswith("_")]
    parts = [part for value in found for part in (value if isinstance(value, list) else [value])]
    return [part for part in parts if isinstance(part, np.ndarray)]


@every_fit
def test_records_never_change_though_the_models_arrays_and_the_callers_can(model, table, y):
    model, table = copy.deepcopy(model), table.copy()
    steps, copies = zip(*((step, copy.deepcopy(step)) for step in model.steps(table, y)), strict=True)
    methods = [name for name in ("predict", "predict_proba", "score_samples") if hasattr(model, name)]
    for array in [*(getattr(model, name)(table) for name in methods), *fitted_arrays(model), table]:
        array[...] = 7
    assert list(map(repr, steps)) == list(map(repr, copies))
    np.testing.assert_equal(arrays_in(steps), arrays_in(copies))
    assert not any(array.flags.writeable for array in arrays_in(steps))


def test_records_print_in_the_books_symbols():
    def printed(model, *data):
        return list(map(str, model.steps(*data)))

    points, y = [[0], [1], [5]], [0, 0, 1]
    assert printed(engine.KMeans(2, init=[[0], [4]]), points) == [
        "Start(μ=[[0], [4]])",
        "LloydStep(kind='assign', t=1, μ=[[0], [4]], c=[0, 0, 1], J=2)",
        "LloydStep(kind='update', t=1, μ=[[0.5], [5]], c=[0, 0, 1], J=0.5)",
        "LloydStep(kind='assign', t=2, μ=[[0.5], [5]], c=[0, 0, 1], J=0.5, stop='labels')",
    ]
    assert printed(engine.KMeans(1), [[2]])[0] == "Seed(i=0, P=[1], μ=[[2]])"
    assert printed(engine.AgglomerativeClustering(linkage="average"), points)[-1] == (
        "Merge(A=2, B=3, D(A, B)=4.5, |A ∪ B|=3)"
    )
    assert printed(engine.GaussianMixture(), [[-1], [1]])[0] == "EMStep(kind='E', t=1, ln L(θ)=-2.838)"
    assert printed(engine.GaussianNB(), [[0], [2], [4], [8]], [0, 0, 1, 1]) == [
        "Prior(N_c=[2, 2], α=0, P(c)=[0.5, 0.5])",
        "Bell(μ=[1, 6], σ=[1, 2])",
    ]
    assert printed(engine.CategoricalNB(), [["a"], ["a"], ["b"]], y)[1] == (
        "Frequencies(v=['a', 'b'], α=1, P(v | c)=[[0.75, 0.25], [0.3333, 0.6667]])"
    )
    assert printed(engine.BernoulliNB(), points, y)[1] == "WordCounts(α=1, P(w | c)=[[0.5], [0.6667]])"
    assert printed(engine.KNeighborsRegressor(1), points, y) == ["Stored(N=3, algorithm='kd_tree')"]
