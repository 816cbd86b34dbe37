"""XGBoost: boosting with second-order, penalised trees. Parameters follow the xgboost library's wrapper."""

from collections import deque
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Any, Self

import numpy as np
from scipy.special import logit

from ..arrays import Floats, Ints, check_count, check_option, check_range
from ..errors import N_, InputError
from ..names import in_order
from ..trees.candidates import Candidates, candidates
from ..trees.columns import Columns
from ..trees.cuts import too_small
from ..trees.impurity import shares
from ..trees.limits import Limits
from ..trees.parameters import feature_count
from ..trees.subsets import paired
from .boosting import BoostedClassifier, BoostedRegressor, Booster, constant
from .learner import Learner, share_of
from .losses import Logistic, Loss, Softmax, Squared
from .newton import SecondOrder
from .resizing import Fitted, generator_after, steps_done
from .second_order import HeldOut, XGBStep, xgboost_steps

Objective = Callable[[Floats, Floats], tuple[Any, Any]]  # (y, F) to (g, h), each (n,), or F, g and h (n, K)
LEAST_H = 1e-16
_LEAST_GAIN = 1e-6  # as in the library, but in units of the target's variance for a number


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

    def steps(
        self, X: Any, y: Any = None, eval_set: Any = None, *, earlier: Fitted[Self, XGBStep] | None = None
    ) -> Iterator[XGBStep]:
        """Early stopping watches the loss on the last (X, y) pair of `eval_set`."""
        self._check()
        coded, target = self._begin(X, y)
        self._coded, (n, d) = coded, coded.shape
        unit = float(target.var() or 1) if isinstance(self.loss_, Squared) else 1
        self._limits = Limits(
            self.max_depth or None, min_child_weight=self.min_child_weight, min_gain=_LEAST_GAIN * unit
        )
        self._objective = SecondOrder(self.reg_lambda, self.reg_alpha, self.min_child_weight)
        offer = feature_count(self.colsample_bynode, share_of(d, self.colsample_bytree))
        columns = Columns.of(coded, self.coding_.is_text, self.max_bin)
        self._rng = generator_after(earlier, self.random_state)
        learner = Learner(
            coded, columns, self._objective, self._limits, self._rng, offer if self.colsample_bynode < 1 else None
        )
        start, done = self._start(target), steps_done(earlier, self.n_estimators)
        watched: HeldOut | None = earlier.model._watched if earlier else self._held_out(eval_set, start)
        self._watched: HeldOut | None = watched.up_to(len(done)) if watched else None
        held_out, stages = self._watched, []
        rest = xgboost_steps(
            learner,
            self._objective,
            self._derivatives,
            target,
            done[-1].after if done else constant(start, n),
            rounds=len(done) if held_out and held_out.has_stopped else self.n_estimators,
            eta=self.learning_rate,
            gamma=self.gamma,
            subsample=self.subsample,
            colsample=self.colsample_bytree,
            held_out=held_out,
            done=len(done),
        )
        for step in chain(done, rest):
            yield step
            stages.append(step.stage)
        self.best_iteration = (held_out.best_round if held_out else self.n_estimators) - 1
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

    def rows_at(self, step: XGBStep, node: int) -> Ints:
        """The sampled rows in a node of `step.grown`."""
        return step.rows[step.grown.rows_at(self._coded[step.rows], node)]

    def candidates(self, step: XGBStep, node: int, column: int, binned: bool = True) -> Candidates:
        """Every allowed split of a node of `step.grown` on one column: at the bins' edges, or at every midpoint."""
        rows, output = self.rows_at(step, node), step.grown.path(node)[0]
        columns = Columns.of(self._coded[:, [column]], self.coding_.is_text[[column]], self.max_bin if binned else None)
        amounts = np.array([step.h[output, rows], step.g[output, rows]])
        return candidates(columns, self._objective, self._limits, rows, amounts, 0)

    def both_ways(self, step: XGBStep, node: int, column: int, found: Candidates) -> tuple[Floats, Floats]:
        """For each candidate, the share of the column's present cells that go left (c,), and its gain (2, c) with
        the missing cells on the left and on the right. A gain is NaN where min_child_weight bars that side."""
        rows, output = self.rows_at(step, node), step.grown.path(node)[0]
        gaps = rows[np.isnan(self._coded[rows, column])]
        gap, total = np.array([step.h[output, gaps].sum(), step.g[output, gaps].sum()]), step.grown.totals[node]
        present = found.sums[:, 0].T - np.outer(gap, found.missing_left)
        left = np.stack([present + gap[:, None], present], axis=1)
        children = paired(left, total[:, None, None] - left)
        with np.errstate(divide="ignore", invalid="ignore"):
            gain = self._objective.loss_unsplit(children) - self._objective.loss(children)
        barred = too_small(children, Limits(min_child_weight=max(self.min_child_weight, LEAST_H / 2)))
        share = (found.n_rows[:, 0] - len(gaps) * found.missing_left) / max(len(rows) - len(gaps), 1)
        return share, np.where(barred, np.nan, gain)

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
            return g, np.maximum(2 * h if isinstance(self.loss_, Softmax) else h, LEAST_H)
        y, scores = (target[0], F[0]) if len(F) == 1 else (target.argmax(axis=0).astype(float), F.T)
        g, h = (np.asarray(part, dtype=float) for part in self.objective(y.copy(), scores.copy()))
        if not (g.shape == h.shape == scores.shape and np.isfinite([g, h]).all() and h.min() >= 0):
            raise InputError(N_("The objective must return g and h, shaped like the scores and finite, with h ≥ 0."))
        return g.T.reshape(F.shape), np.maximum(h.T.reshape(F.shape), LEAST_H)

    def _held_out(self, eval_set: Any, start: Floats) -> HeldOut | None:
        if not self.early_stopping_rounds:
            return None
        if not eval_set or not len(eval_set[-1][1]):
            raise InputError(N_("Early stopping needs held-out rows. Hold some out, or pass eval_set=[(X, y)]."))
        coded = self.coding_.encode(in_order(eval_set[-1][0], self._names))
        target = self.targets(eval_set[-1][1], len(coded))
        return HeldOut(coded, target, constant(start, len(coded)), self.loss_, self.early_stopping_rounds)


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
