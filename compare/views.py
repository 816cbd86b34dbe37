"""The pictures of a look inside one model."""

import numpy as np
import pandas as pd

from byhand.engine.arrays import Floats
from byhand.engine.evaluation import Counts, Ranking, cross_count
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.theme import ERROR, GREEN, HELD_OUT, INK, MODEL, MUTED, TRAINING, faded
from byhand.i18n import _, fmt
from byhand.lab import Frame, LogScale, Problem, Sheet
from byhand.lab.components import principal_components
from byhand.lab.layouts import ABREAST, TABLES_FIRST
from byhand.lab.problem import MOST_DRAWN, spread

from .curves import Curve
from .study import Study
from .validation import Clustering, Result, main_metric

_MOST_BARS = 20
_WORST_ROWS = 25


def class_errors(study: Study, result: Result, k: int, threshold: float) -> Frame:
    """All classes' confusion, then class k against the rest at a threshold."""
    assert result.said.scores is not None
    name, positive, score = study.classes[k], study.y == k, result.said.scores[:, k]
    called = score >= threshold
    matrix = cross_count(positive.astype(int), called.astype(int), 2)
    counts, ranking = Counts.by_class(matrix).at(1), Ranking.of(positive, score)
    whole = _confusion_sheet(
        _("As the model decides"), cross_count(study.y, result.said.predicted, len(study.classes)), study.classes
    )
    cut = _confusion_sheet(_("At the threshold {t}", t=threshold), matrix, (_("not {name}", name=name), name))
    unit = (-0.03, 1.03)
    curve = Plot(
        _("Pooled ROC, area {auc:.3f}", auc=ranking.auc),
        Axis(_("false positive rate"), unit),
        Axis(_("true positive rate"), unit),
        equal=True,
    )
    false, true = ranking.counts.false_positive_rate, ranking.counts.recall
    drawn = np.unique(np.linspace(0, len(false) - 1, 600).round().astype(int))
    curve.line([0, 1], [0, 1], MUTED, dash="dash", width=1)
    curve.line(false[drawn], true[drawn], MODEL)
    curve.markers([counts.false_positive_rate], [counts.recall], INK, _("your threshold"), size=13)
    caption = _(
        "At this threshold the model finds {hits} of the {n} rows of {name}. False alarms: {alarms}.",
        hits=int(counts.tp),
        n=int(positive.sum()),
        name=name,
        alarms=int(counts.fp),
    )
    if counts.called:
        caption += " " + _("Precision {precision}, recall {recall}.", precision=counts.precision, recall=counts.recall)
    if not result.said.are_probabilities:
        caption += " " + _("This model gives no probabilities to calibrate.")
        return Frame([whole, cut, curve], caption, layout=TABLES_FIRST)
    return Frame([whole, cut, curve, _calibration(positive, score, threshold)], caption, layout=TABLES_FIRST)


def _confusion_sheet(title: str, counts: np.ndarray, names: tuple[str, ...]) -> Sheet:
    tints = {(i, j + 1): GREEN if i == j else ERROR for i, j in np.argwhere(counts).tolist()}
    rows = [[name, *row] for name, row in zip(names, counts.tolist(), strict=True)]
    return Sheet(title, [_("actual ↓, predicted →"), *names], rows, tints=tints)


def _calibration(positive: np.ndarray, score: Floats, threshold: float) -> Plot:
    unit = (-0.03, 1.03)
    plot = Plot(
        _("Calibration"), Axis(_("predicted probability"), unit), Axis(_("share that really are"), unit), equal=True
    )
    bins = np.minimum((score * 10).astype(int), 9)
    counts = np.bincount(bins)
    said, happened = (np.bincount(bins, values)[counts > 0] / counts[counts > 0] for values in (score, positive))
    plot.line([0, 1], [0, 1], MUTED, dash="dash", width=1)
    plot.vline(threshold, INK, dash="dot")
    plot.line(said, happened, MODEL, width=1.5)
    plot.markers(said, happened, MODEL, _("area: rows"), size=5 + 18 * np.sqrt(counts[counts > 0] / counts.max()))
    return plot


def number_errors(study: Study, result: Result) -> Frame:
    rows = spread(len(study.y), MOST_DRAWN)
    actual, predicted = study.y[rows], result.said.predicted[rows]
    titles = _("actual {target}", target=study.target), _("predicted {target}", target=study.target)
    across, up = (Axis.over(title, actual, predicted) for title in titles)
    plot = Plot(_("Predicted against actual"), across, up, equal=True)
    plot.line(across.range or (), across.range or (), MUTED, dash="dash", width=1.5)
    plot.markers(actual, predicted, TRAINING, size=6, opacity=0.7, under=True)
    residuals = Plot(
        _("Errors against the prediction"),
        Axis.over(up.title, predicted),
        Axis.over(_("actual − predicted"), actual - predicted, [0]),
    )
    residuals.hline(0)
    residuals.markers(predicted, actual - predicted, TRAINING, size=6, opacity=0.7, under=True)
    caption = _(
        "{k} of {n} rows are drawn, each predicted by a model that did not train on it.", k=len(rows), n=len(study.y)
    )
    return Frame([plot, residuals], caption, layout=ABREAST)


def importance(study: Study, falls: Floats) -> Frame:
    means = study.mean_over_folds(falls)
    order = np.argsort(-means, kind="stable")[:_MOST_BARS]
    mean, sd, at = means[order], falls.std(axis=1, ddof=1)[order], np.arange(len(order))
    names = [str(study.frame.columns[j])[:30] for j in order]
    across = Axis.over(_("fall in held-out {metric}", metric=_(main_metric(study).title)), mean - sd, mean + sd, [0])
    plot = Plot(_("Permutation importance"), across, Axis(range=(len(order) - 0.4, -0.6), ticks=names))
    plot.bars(at, mean, MODEL, horizontal=True)
    plot.lines(np.column_stack([mean - sd, mean + sd]), at[:, None], INK, _("± sd over folds"), width=1.5)
    caption = _(
        "Shuffling {name} costs most: {fall}. Columns that carry the same information hide each other.",
        name=names[0],
        fall=mean[0],
    )
    return Frame([plot], caption)


def learning(study: Study, curve: Curve) -> Frame:
    plot, held_out = _curve_plot(study, _("Learning curve"), Axis.over(_("training rows"), curve.at, log=True), curve)
    caption = _("With {n} training rows the held-out score is {score}.", n=int(curve.at[-1]), score=held_out[-1])
    return Frame([plot], caption)


def validation(study: Study, result: Result, curve: Curve) -> Frame:
    control = result.entrant.controls[0]
    across = Axis.over(_(control.label), curve.at, log=isinstance(control, LogScale) or curve.at[-1] > 40)
    plot, held_out = _curve_plot(study, _("Validation curve"), across, curve)
    plot.vline(result.values[control.name], INK, _("your setting"))
    best = int(np.nan_to_num(held_out, nan=-np.inf).argmax())
    caption = _(
        "Of the values tried, {value} scores best on held-out rows: {score}. "
        "Picking it here flatters that score a little.",
        value=curve.at[best],
        score=held_out[best],
    )
    return Frame([plot], caption)


def _curve_plot(study: Study, title: str, across: Axis, curve: Curve) -> tuple[Plot, Floats]:
    lines = [
        (study.mean_over_folds(scores), pd.DataFrame(scores).std(axis=1).to_numpy())
        for scores in (curve.training, curve.held_out)
    ]
    ends = [mean + side * sd for mean, sd in lines for side in (-1, 1)]
    plot = Plot(title, across, Axis.over(_(main_metric(study).title), *ends))
    for (mean, sd), color, name, symbol in zip(
        lines, (TRAINING, HELD_OUT), (_("training"), _("held out")), ("circle", "square"), strict=True
    ):
        known = np.isfinite(sd)
        if known.any():
            plot.band(curve.at[known], (mean - sd)[known], (mean + sd)[known], faded(color, 0.15))
        plot.line(curve.at, mean, color)
        plot.markers(curve.at, mean, color, name, symbol=symbol)
    return plot, lines[1][0]


def worst_rows(study: Study, result: Result) -> pd.DataFrame:
    """The rows with the largest error, or with the true class furthest behind."""
    said = result.said
    if said.scores is None:
        badness = np.abs(study.y - said.predicted)
    else:
        badness = said.scores.max(axis=1) - said.scores[np.arange(len(study.y)), study.y]
    worst = np.argsort(-badness, kind="stable")[:_WORST_ROWS]
    worst = worst[study.y[worst] != said.predicted[worst]]
    shown = {_("actual"): study.y[worst], _("predicted"): said.predicted[worst]}
    shown = {label: np.array(study.classes)[v] if study.classes else v for label, v in shown.items()}
    front = pd.DataFrame({_("row"): study.rows[worst] + 1} | shown)
    features = study.frame.iloc[worst].reset_index(drop=True)
    return pd.concat([front, features.rename(columns=lambda name: f"{name} " if name in front else name)], axis=1)


def clusters(found: Clustering) -> Frame:
    X = found.fold.X
    names: tuple[str, ...]
    if X.shape[1] > 2:
        scaler, directions, _shares = principal_components(X, 2)
        flat, names = scaler.apply(X) @ directions, ("PC1", "PC2")
    else:
        flat, names = (
            found.fold.preparation.scaler.undo(X),
            tuple(name for name, _source in found.fold.preparation.encoder.outputs),
        )
    bounds = np.array([*([column.min(), column.max()] for column in flat.T), [0, 1]])
    plot = DataPlot(Problem(X=flat, y=np.zeros(len(X)), features=names, bounds=bounds), _(found.entrant.title))
    plot.points(found.labels, [_("cluster {k}", k=k + 1) for k in range(found.labels.max() + 1)])
    caption = _("Fitted on all chosen columns, standardised. Mean silhouette: {score}.", score=fmt(found.silhouette, 3))
    return Frame([plot], caption)
