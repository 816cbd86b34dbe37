"""Which fold each row is held out in. Rows are dealt like cards, and only the order of the pack differs."""

import numpy as np

from .arrays import Ints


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
