"""A comparison under way: its results so far, and the table of them."""

from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

import numpy as np
import pandas as pd

from byhand.engine.clustering import adjusted_rand_score
from byhand.engine.errors import InputError
from byhand.i18n import _, fmt
from byhand.lazy import lazy

from .budgets import within_budget
from .entrants import BASELINE, Entrant, entrants
from .metrics import METRICS, Metric, Predictions
from .noise import clearly_above
from .study import Study
from .validation import Clustering, Fitted, Result, Tick, cluster, cross_validate, main_metric

T = TypeVar("T")

_ROUNDING = 1e-12  # of the target's spread: an error this small is that of an exact fit


@dataclass(frozen=True, eq=False)
class Comparison:
    """Outcomes are added as they are worked out. They follow from the study and the values, which never change."""

    study: Study
    values: dict[str, dict[str, Any]] = field(default_factory=dict)  # the parameters that the visitor changed
    results: dict[str, Result] = field(default_factory=dict)
    clusterings: dict[str, Clustering] = field(default_factory=dict)
    refusals: dict[str, InputError] = field(default_factory=dict)
    running: bool = False  # whether models that wait are to be worked out

    @lazy
    def entrants(self) -> dict[str, Entrant]:
        return {key: within_budget(entrant, self.study) for key, entrant in entrants(self.study).items()}

    @property
    def waiting(self) -> list[Entrant]:
        done = {*self.results, *self.clusterings, *self.refusals}
        return [entrant for entrant in self.entrants.values() if entrant.id not in done]

    def values_of(self, entrant: Entrant) -> dict[str, Any]:
        return entrant.defaults | self.values.get(entrant.id, {})

    def with_value(self, entrant: Entrant, name: str, value: Any) -> "Comparison":
        """Without the results that the parameter changes. Clusterings are comparable only at one K, so all change."""
        names = {entrant.id: name}
        if self.study.task == "none":
            names = {other.id: other.controls[0].name for other in self.entrants.values()}

        def unchanged(outcomes: dict[str, T]) -> dict[str, T]:
            return {key: outcome for key, outcome in outcomes.copy().items() if key not in names}

        values = self.values | {key: self.values.get(key, {}) | {its: value} for key, its in names.items()}
        outcomes = (unchanged(self.results), unchanged(self.clusterings), unchanged(self.refusals))
        return Comparison(self.study, values, *outcomes, running=self.running)

    def work_out(self, entrant: Entrant, tick: Tick = lambda share: None) -> None:
        if entrant.refusal:
            self.refusals[entrant.id] = entrant.refusal
            return
        values = self.values_of(entrant)
        try:
            outcome = (
                cluster(self.study, entrant, values)
                if self.study.task == "none"
                else cross_validate(self.study, entrant, values, tick)
            )
        except InputError as error:
            self.refusals[entrant.id] = error.with_traceback(None)  # which would keep the fits
            return
        if isinstance(outcome, Clustering):
            self.clusterings[entrant.id] = outcome
        else:
            self.results[entrant.id] = outcome

    def ranked(self, metric: str) -> list[str]:
        """The models from the best down. One that lacks the metric is left out."""
        sign = -1 if METRICS[self.study.task][metric].higher_is_better else 1
        scores = {key: result.scores[metric] for key, result in self.results.items()}
        return sorted((key for key in scores if np.isfinite(scores[key])), key=lambda key: sign * scores[key])

    def is_clearly_above(self, first: str, second: str, metric: str) -> bool:
        if (question := (first, second, metric)) not in self._verdicts:
            said = (self._guess if key == BASELINE else self.results[key].said for key in (first, second))
            self._verdicts[question] = clearly_above(metric, self.study.y, *said)
        return self._verdicts[question]

    @lazy
    def _verdicts(self) -> dict[tuple[str, str, str], bool]:
        return {}

    @lazy
    def _guess(self) -> Predictions:
        """The baseline of all rows. A fold's own leans away from the held-out rows, and is easier to beat."""
        fitted = Fitted.on(self.study, self.entrants[BASELINE], {}, None)
        return replace(fitted.predict(fitted.fold.X), fold=self.study.fold)

    def table(self, metric: str, *, as_text: bool) -> pd.DataFrame:
        """As text, "score ± spread" shares a cell. Otherwise each is a number of its own."""
        if self.study.task == "none":
            return self._clustering_table()
        metrics, ranked = METRICS[self.study.task], self.ranked(metric)
        rows = []
        for key in [*ranked, *(key for key in self.results if key not in ranked)]:
            result, best = self.results[key], next(iter(ranked), None)
            near = best is not None and key in ranked and not self.is_clearly_above(best, key, metric)
            row: dict[str, Any] = {_("Model"): _(result.entrant.title)}
            row[_("Standing")] = _("best") if key == best else _("within noise") if near else ""
            for name, score in result.scores.items():
                title, spread = _(metrics[name].title), float(pd.Series(result.by_fold[name]).std())
                if metrics[name].has_unit and score < _ROUNDING * self.study.y.std():
                    score = spread = 0.0
                if not as_text:
                    row |= {title: score, _("{metric}, sd over folds", metric=title): spread}
                elif np.isnan(spread):
                    row[title] = short(metrics[name], score)
                else:
                    row[title] = f"{short(metrics[name], score)} ± {short(metrics[name], spread, score)}"
            first = main_metric(self.study)
            training = short(first, result.training) if as_text else result.training
            row[_("{metric} in training", metric=_(first.title))] = training
            rows.append(row | {_("Seconds"): f"{result.seconds:.2f}" if as_text else round(result.seconds, 2)})
        return pd.DataFrame(rows)

    def _clustering_table(self) -> pd.DataFrame:
        ranked = sorted(self.clusterings.values(), key=lambda found: -np.nan_to_num(found.silhouette, nan=-2))
        rows = [
            {
                _("Model"): _(found.entrant.title),
                _("Mean silhouette"): round(found.silhouette, 3),
                _("Cluster sizes"): _("{names}", names=sorted(np.bincount(found.labels).tolist(), reverse=True)),
                _("Adjusted Rand index with the first"): round(adjusted_rand_score(ranked[0].labels, found.labels), 3),
                _("Seconds"): round(found.seconds, 2),
            }
            for found in ranked
        ]
        return pd.DataFrame(rows)


def short(metric: Metric, value: float, beside: float | None = None) -> str:
    """Three decimals, unless the score is large, or is small only because of the target's unit."""
    if np.isnan(value):
        return "—"
    size = abs(value if beside is None else beside)
    if size < 10 and (size >= 0.01 or not metric.has_unit):
        return f"{value:z.3f}".replace("-", "−")
    return fmt(value, 4 if beside is None else 2)
