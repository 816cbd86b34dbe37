"""XGBoost: boosting with second-order, penalised trees. Parameters follow the xgboost library's wrapper."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

import numpy as np
from scipy.special import logit

from ..arrays import Floats, Ints, check_count, check_option, check_range
from ..errors import N_, InputError
from ..names import in_order
from ..randomness import generator
from ..trees.candidates import Candidates, candidates
from ..trees.columns import Columns
from ..trees.grower import grow
from ..trees.impurity import shares
from ..trees.offers import Draw
from ..trees.parameters import feature_count
from ..trees.sapling import Limits
from ..trees.scan import judge
from ..trees.subsets import paired
from ..trees.tree import Tree
from .boosting import BoostedClassifier, BoostedRegressor, Booster, BoostStep, entries, sample
from .losses import Logistic, Loss, Softmax, Squared
from .newton import SecondOrder, paid
from .stages import Stage

Objective = Callable[[Floats, Floats], tuple[Any, Any]]  # (y, F) to (g, h), each (n,), or F, g and h (n, K)
_LEAST_H = 1e-16
_LEAST_GAIN = 1e-6  # as in the library, but in units of the target's variance for a number


@dataclass(frozen=True, eq=False)
class XGBStep(BoostStep):
    columns: Ints  # those that the tree could use

    @property
    def grown(self) -> Tree:
        """The tree before γ pruned it."""
        return self.stage.grown


@dataclass(eq=False)
class XGB(Booster):
    learning_rate: float = 0.3
    max_depth: int | None = 6
    gamma: float = 0.0
    reg_lambda: float = 1.0
    reg_alpha: float = 0.0
    min_child_weight: float = 1.0
    colsample_bytree: float = 1.0
    colsample_bynode: float = 1.0
    max_bin: int = 256
    base_score: float | None = None
    objective: str | Objective | None = None
    early_stopping_rounds: int | None = None

    def fit(self, X: Any, y: Any = None, eval_set: Any = None) -> Self:
        deque(self.steps(X, y, eval_set), maxlen=0)
        return self

    def steps(self, X: Any, y: Any = None, eval_set: Any = None) -> Iterator[XGBStep]:
        """Early stopping watches the loss on the last (X, y) pair of `eval_set`."""
        self._check()
        coded, target = self._begin(X, y)
        (n, d), outputs, rng = coded.shape, len(target), generator(self.random_state)
        self._coded, self._columns = coded, Columns.of(coded, self.coding_.is_text, self.max_bin)
        unit = float(target.var() or 1) if isinstance(self.loss_, Squared) else 1
        limits = Limits(self.max_depth or None, min_child_weight=self.min_child_weight, min_gain=_LEAST_GAIN * unit)
        start = self._start(target)
        F, stages = start[:, None].repeat(n, axis=1), []
        prune = partial(paid, gamma=self.gamma) if self.gamma else None
        watch = self._watch(eval_set, start) if self.early_stopping_rounds else None
        self.best_iteration = self.n_estimators - 1
        for m in range(self.n_estimators):
            g, h = self._derivatives(target, F)
            rows, among = sample(rng, n, self.subsample), sample(rng, d, self.colsample_bytree)
            draw = Draw(feature_count(self.colsample_bynode, len(among)), rng) if self.colsample_bynode < 1 else None
            criterion = self.criterion(g.take(rows, axis=1), h.take(rows, axis=1))
            grown = grow(self._columns, criterion, limits, *entries(rows, outputs), among, draw)
            _, H, _ = grown.sapling.own
            grown.sapling.value[:outputs][H[:outputs] < self.min_child_weight] = 0  # a root that is too light to split
            stages.append(Stage(grown.sapling, prune))
            leaf, values = stages[-1].leaves(grown.leaf, coded)
            before, F = F, F + (self.learning_rate * values).take(leaf)
            yield XGBStep(stages[-1], rows, leaf, g, h, before, F, among)
            if watch:
                self.best_iteration = int(np.argmin(watch(stages[-1].tree)))
                if m - self.best_iteration == self.early_stopping_rounds:
                    break
        self._finish(stages, start)

    @property
    def stages_used(self) -> int:
        return self.best_iteration + 1

    @property
    def feature_importances_(self) -> Floats:
        """The mean gain of each column's splits, as shares."""
        trees, d = self.sum_.trees, self.n_features_in_
        feature, gain = trees.feature[~trees.is_leaf], trees.gain[~trees.is_leaf]
        return shares(np.bincount(feature, gain, d) / np.bincount(feature, minlength=d).clip(1))

    def criterion(self, g: Floats, h: Floats) -> SecondOrder:
        return SecondOrder(np.array([h.ravel(), g.ravel()]), self.reg_lambda, self.reg_alpha)

    def rows_at(self, step: XGBStep, node: int) -> Ints:
        """The sampled rows in a node of `step.grown`."""
        return step.rows[step.grown.rows_at(self._coded[step.rows], node)]

    def candidates(self, step: XGBStep, node: int, column: int, binned: bool = True) -> Candidates:
        """Every allowed split of a node of `step.grown` on one column: at the bins' edges, or at every midpoint."""
        rows, output = self.rows_at(step, node), step.grown.path(node)[0]
        columns = Columns.of(self._coded[:, [column]], self.coding_.is_text[[column]], self.max_bin if binned else None)
        criterion = self.criterion(step.g[output], step.h[output])
        return candidates(columns, criterion, rows, np.ones(len(rows)), 0, min_weight=self.min_child_weight)

    def both_ways(self, step: XGBStep, node: int, column: int, found: Candidates) -> tuple[Floats, Floats]:
        """For each candidate, the share of the column's present cells that go left (c,), and its gain (2, c) with
        the missing cells on the left and on the right. A gain is NaN where min_child_weight bars that side."""
        rows, output = self.rows_at(step, node), step.grown.path(node)[0]
        gaps = rows[np.isnan(self._coded[rows, column])]
        criterion = self.criterion(step.g[output, gaps], step.h[output, gaps])
        gap, total = criterion.stats.sum(axis=1), step.grown.totals[node]
        present = found.sums[:, 0].T - np.outer(gap, found.missing_left)
        left = np.stack([present + gap[:, None], present], axis=1)
        least = max(self.min_child_weight, _LEAST_H / 2)
        with np.errstate(divide="ignore", invalid="ignore"):
            scores = judge(criterion, 1, least)(paired(left, total[:, None, None] - left))
        share = (found.n_rows[:, 0] - len(gaps) * found.missing_left) / max(len(rows) - len(gaps), 1)
        return share, np.where(scores > -np.inf, scores - criterion.score(total), np.nan)

    def _check(self) -> None:
        for name in ("gamma", "reg_lambda", "reg_alpha", "min_child_weight"):
            check_range(name, getattr(self, name), 0, np.finfo(float).max)
        for name in ("colsample_bytree", "colsample_bynode"):
            check_range(name, getattr(self, name), 0, 1, above=True)
        check_count("max_bin", self.max_bin, 2)
        check_count("max_depth", self.max_depth or 0, 0)
        check_count("early_stopping_rounds", self.early_stopping_rounds or 0, 0)

    def _start(self, target: Floats) -> Floats:
        if self.base_score is None and not callable(self.objective):
            return self.loss_.start(target)
        score = 0.5 if self.base_score is None else self.base_score
        logistic = isinstance(self.loss_, Logistic)
        check_range("base_score", score, *((1e-16, 1 - 1e-16) if logistic else (-1e300, 1e300)))
        return np.full(len(target), logit(score) if logistic else float(score))

    def _derivatives(self, target: Floats, F: Floats) -> tuple[Floats, Floats]:
        if not callable(self.objective):
            g, h = self.loss_.derivatives(target, F)
            # The library doubles softmax's h, which bounds the whole Hessian by its diagonal.
            return g, np.maximum(2 * h if isinstance(self.loss_, Softmax) else h, _LEAST_H)
        y, scores = (target[0], F[0]) if len(F) == 1 else (target.argmax(axis=0).astype(float), F.T)
        g, h = (np.asarray(part, dtype=float) for part in self.objective(y.copy(), scores.copy()))
        if not (g.shape == h.shape == scores.shape and np.isfinite([g, h]).all() and h.min() >= 0):
            raise InputError(N_("The objective must return g and h, shaped like the scores and finite, with h ≥ 0."))
        return g.T.reshape(F.shape), np.maximum(h.T.reshape(F.shape), _LEAST_H)

    def _watch(self, eval_set: Any, start: Floats) -> Callable[[Tree], list[float]]:
        """A function that adds a round's tree to the watched rows' scores, and returns their loss after each round."""
        if not eval_set or not len(eval_set[-1][1]):
            raise InputError(N_("Early stopping needs held-out rows. Hold some out, or pass eval_set=[(X, y)]."))
        coded = self.coding_.encode(in_order(eval_set[-1][0], self._names))
        target, F = self.targets(eval_set[-1][1], len(coded)), start[:, None].repeat(len(coded), axis=1)
        losses: list[float] = []

        def add(tree: Tree) -> list[float]:
            F[:] += self.learning_rate * tree.value.take(tree.apply(coded, np.arange(len(F))))
            losses.append(float(self.loss_(target, F).mean()))
            return losses

        return add


@dataclass(eq=False)
class XGBRegressor(XGB, BoostedRegressor):
    def _loss_for(self, y: Any, rows: int) -> Loss:
        if not callable(self.objective):
            check_option("objective", self.objective, [None, "reg:squarederror"])
        return Squared()


@dataclass(eq=False)
class XGBClassifier(XGB, BoostedClassifier):
    """The loss is logistic for two classes and softmax for more, whichever of them `objective` names."""

    def _loss_for(self, y: Any, rows: int) -> Loss:
        if not callable(self.objective):
            check_option("objective", self.objective, [None, "binary:logistic", "multi:softprob"])
        return self._class_loss(y, rows)
