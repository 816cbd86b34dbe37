"""The steps of the linear models, the SVMs and the information loops: frozen, and legible when printed."""

import copy
from dataclasses import fields

import numpy as np
import pytest

from byhand.engine import SVC, Lasso, LinearRegression, LogisticRegression, Ridge
from byhand.engine.information import PPO, Bandit, Mixture, dpo_steps, fit_gaussian, huffman_steps
from byhand.engine.records import Record
from byhand.engine.svm import CrammerSingerSVC

rng = np.random.default_rng(0)
y = np.arange(40) % 2
X = rng.normal(size=(40, 2)) + y[:, None]
WIDE = rng.normal(size=(1040, 40))
MODELS = [SVC, LogisticRegression, CrammerSingerSVC, LinearRegression, Ridge, Lasso]
RUNS = {
    "smo": lambda: SVC(kernel="linear", C=10).steps(X, y),
    "working sets": lambda: SVC().steps(WIDE, WIDE[:, 0] > 0),
    "newton": lambda: LogisticRegression().steps(X, y),
    "gradient": lambda: LogisticRegression(solver="gradient", max_iter=4).steps(X, y),
    "crammer-singer": lambda: CrammerSingerSVC().steps(X, y),
    "least squares": lambda: LinearRegression().steps(X, y),
    "ridge": lambda: Ridge().steps(X, y),
    "lasso": lambda: Lasso(0.01).steps(X, y),
    "huffman": lambda: huffman_steps([4, 2, 2, 1]),
    "bandit": lambda: Bandit((0, 1)).steps(PPO(), n_updates=3),
    "gaussian": lambda: fit_gaussian(Mixture.single(1, 2), "reverse", 0, 1, max_iter=3),
    "dpo": lambda: dpo_steps([1, 1], [0, 1], 1, [10, 20]),
}


def leaves(value):
    if isinstance(value, Record):
        value = tuple(getattr(value, field.name) for field in fields(value))
    return [leaf for part in value for leaf in leaves(part)] if isinstance(value, tuple) else [value]


@pytest.mark.parametrize("name", RUNS)
def test_records_are_frozen_and_print_on_one_line(name):
    taken = [(step, copy.deepcopy(step)) for step in RUNS[name]()]
    assert taken
    for step, as_yielded in taken:
        np.testing.assert_equal(leaves(step), leaves(as_yielded))
        assert step.symbols and "\n" not in str(step) and len(str(step)) < 150
        for leaf in leaves(tuple(vars(step).values())):  # with what printing has worked out on first use
            if isinstance(leaf, np.ndarray):
                assert not leaf.flags.writeable
            else:
                assert isinstance(leaf, int | float | str | None)


@pytest.mark.parametrize("kind", MODELS)
def test_fitted_attributes_can_be_written_to_without_changing_a_record(kind):
    model = kind()
    steps = list(model.steps(X, y))
    before = copy.deepcopy(steps)
    for value in vars(model).values():
        if isinstance(value, np.ndarray):
            value[...] = 7
    np.testing.assert_equal(leaves(tuple(steps)), leaves(tuple(before)))
