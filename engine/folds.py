"""Which rows train a model, and which test it. Folds are dealt like cards, and only the order of the pack differs."""

import math
from typing import NamedTuple

import numpy as np

from .arrays import Bools, Ints, check_count, check_range, distinct
from .errors import N_, InputError


class Split(NamedTuple):
    """Row numbers, each in rising order. In a bootstrap sample, a training row stands as often as it was drawn."""

    train: Ints
    test: Ints


def split_off(is_tested: Bools) -> Split:
    return Split(np.flatnonzero(~is_tested), np.flatnonzero(is_tested))


def splits_of(fold: Ints) -> list[Split]:
    """Each fold is tested in turn, and the others train. `fold` has each row's."""
    return [split_off(fold == k) for k in distinct(fold)[0]]


def check_folds(folds: int, rows: int) -> None:
    check_count("folds", folds, 2)
    if folds > rows:
        raise InputError(N_("{k} folds need at least {k} rows, but there are {n}."), k=folds, n=rows)


def deal(pack: Ints, folds: int) -> Ints:
    """Each row's fold, by rising row number, when the rows of `pack` go to each fold in turn."""
    return np.argsort(pack) % folds


def deal_by_class(pack: Ints, classes: Ints, folds: int) -> Ints:
    """One class after another, so that every fold has its share of each. `classes` is indexed by row number."""
    return deal(pack[np.argsort(classes[pack], kind="stable")], folds)


def fold_of(rows: int, folds: int) -> Ints:
    """After a fixed shuffle, since tables are often sorted."""
    return deal(np.argsort(np.random.default_rng(0).permutation(rows)), folds)


def stratified_folds(classes: Ints, folds: int) -> Ints:
    """As scikit-learn's StratifiedKFold: every class is cut, in order, into near-equal runs."""
    _, firsts, codes = np.unique(classes, return_index=True, return_inverse=True)
    dealt = deal_by_class(np.arange(len(classes)), firsts[codes], folds)
    for code in range(len(firsts)):
        dealt[codes == code] = np.sort(dealt[codes == code])
    return dealt


def k_fold(pack: Ints, folds: int) -> list[Split]:
    """As scikit-learn's KFold: the pack, which is all rows in some order, is cut into near-equal runs."""
    check_folds(folds, len(pack))
    runs = np.sort(np.arange(len(pack)) % folds)
    return splits_of(runs[np.argsort(pack)])


def stratified_k_fold(pack: Ints, classes: Ints, folds: int) -> list[Split]:
    check_folds(folds, len(pack))
    return splits_of(stratified_folds(classes[pack], folds)[np.argsort(pack)])


def leave_one_out(rows: int) -> list[Split]:
    return k_fold(np.arange(rows), rows)


def hold_out(pack: Ints, test_size: float) -> list[Split]:
    """The end of the pack is tested. Its share is rounded up to whole rows, but one row always trains."""
    check_range("test_size", test_size, 0, 1, above=True)
    tested = min(math.ceil(round(test_size * len(pack), 9)), len(pack) - 1)
    return [split_off(np.argsort(pack) >= len(pack) - tested)]


def bootstrap(rows: int, samples: int, rng: np.random.Generator) -> list[Split]:
    """n draws with replacement train, and the rows never drawn are tested. A sample with none is drawn again."""
    check_count("rows", rows, 2)
    splits: list[Split] = []
    while len(splits) < samples:  # at most half of all samples hold every row
        drawn = rng.integers(rows, size=rows)
        never = np.flatnonzero(np.bincount(drawn, minlength=rows) == 0)
        if len(never):
            splits.append(Split(np.sort(drawn), never))
    return splits
