"""What each tree says at the probe, and what the forest makes of that."""

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.figures import Axis, Plot, shading
from byhand.figures.ensembles import SumPlot
from byhand.figures.theme import FAINT, GREY, INK, MODEL, class_color, faded
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, Problem, Scene, Settings, Try, View
from byhand.lab.brevity import short
from byhand.lab.script import joined, literal

from ..common import probe_of
from .controls import DRAWN_CONTROLS, DRAWN_EXAMPLE, DRAWN_NEEDS
from .drawn import answer_lines, forest_plot, widened
from .fit import Forest, forest_of
from .fit import code as forest_script

_ACROSS, _DOWN, _PIXELS = 4, 3, 64  # of the thumbnails


def scene(problem: Problem, settings: Settings) -> Scene:
    forest, probe = forest_of(problem, settings), probe_of(problem, settings)
    view = widened(problem) if settings.beyond else problem
    answers = forest.model.sum_.terms(probe[None])[:, 0]

    def frame(m: int) -> Frame:
        panels = [_thumbnails(forest, view, m, probe, answers), forest_plot(forest, view, m, probe, answers)]
        return Frame(panels, _vote_caption(forest, answers[:m]), answer_lines(forest, probe, answers[:m]))

    return Scene(range(1, len(forest.trees) + 1), frame)


def _thumbnails(forest: Forest, view: Problem, m: int, probe: Floats, answers: Floats) -> Plot:
    """The latest trees, each in a unit cell. A new one takes the place of the oldest."""
    model, source = forest.model, SumPlot(view, "")
    plot = Plot(
        _("Single trees, and what each says at the probe"),
        Axis(range=(0, _ACROSS), hidden=True),
        Axis(range=(0, _DOWN), hidden=True),
    )
    trees = np.arange(max(0, m - _ACROSS * _DOWN), m)
    left, bottom = trees % _ACROSS, _DOWN - 1 - trees // _ACROSS % _DOWN
    low, span = np.array([source.xs[0], source.ys[0]]), np.array([np.ptp(source.xs), np.ptp(source.ys)])
    corner, inner = np.array([0.03, 0.02]), np.array([0.94, 0.82])  # the strip above is for the label
    cell = (np.arange(_PIXELS) + 0.5) / _PIXELS
    source.xs, source.ys = (low + span * (cell[:, None] - corner) / inner).T
    tiles = [model.link(source.values(model.sum_, slice(t, t + 1)), 1) for t in trees]
    if source.flat and forest.classes is None:
        heights = corner[1] + inner[1] * (np.concatenate(tiles) - low[1]) / span[1]
        plot.lines(left[:, None] + cell[2:-2], bottom[:, None] + heights[:, 2:-2], MODEL, width=1.5)
    else:
        _paint_tiles(plot, forest, tiles, left, bottom)
    plot.boxes(
        left + corner[0],
        left + corner[0] + inner[0],
        bottom + corner[1],
        bottom + corner[1] + inner[1],
        faded(GREY, 0),
        outline=FAINT,
    )
    plot.mark_boxes([f"tree {t + 1}" for t in trees], left, left + 1, bottom, bottom + 1)
    heights = answers[trees, 0] if forest.classes is None else np.full(len(trees), 0.5 * (len(view.classes) - 1))
    dots = corner + inner * ((source.positions(np.tile(probe, (len(trees), 1)), heights) - low) / span).clip(0, 1)
    colors, said = [INK] * len(trees), [fmt(value, 3) for value in answers[trees, 0]]
    if forest.classes is not None:
        votes = forest.classes[answers[trees].argmax(axis=1)]
        colors = [class_color(k) for k in votes]
        sureness = answers[trees].max(axis=1)
        said = [f"{short(view.classes[k], 10)} ({fmt(p, 2)})" for k, p in zip(votes, sureness, strict=True)]
    plot.markers(left + dots[:, 0], bottom + dots[:, 1], colors, size=11)
    plot.text(
        left + 0.5, bottom + 0.91, [f"#{t + 1}: {text}" for t, text in zip(trees, said, strict=True)], colors, size=14
    )
    return plot


def _paint_tiles(plot: Plot, forest: Forest, tiles: list[Floats], left: Ints, bottom: Ints) -> None:
    sheet = np.zeros((_DOWN, _PIXELS, _ACROSS, _PIXELS, *tiles[0].shape[2:]))
    used = np.zeros((_DOWN, _PIXELS, _ACROSS, _PIXELS), dtype=bool)
    for tile, i, j in zip(tiles, bottom, left, strict=True):
        sheet[i, :, j], used[i, 1:-10, j, 2:-2] = tile, True
    shape = (_DOWN * _PIXELS, _ACROSS * _PIXELS)
    if forest.classes is None:
        image = shading.value_image(np.where(used, sheet, np.nan).reshape(shape), *forest.problem.bounds[-1])
    else:
        image = shading.region_image(np.where(used, forest.classes[sheet.argmax(axis=-1)], -1).reshape(shape))
    plot.paint(image, (np.arange(shape[1]) + 0.5) / _PIXELS, (np.arange(shape[0]) + 0.5) / _PIXELS, smooth=False)


def _vote_caption(forest: Forest, answers: Floats) -> str:
    if forest.classes is None:
        return _(
            "At the probe the trees say from {low} to {high}. The forest predicts their mean, {mean}.",
            low=answers.min(),
            high=answers.max(),
            mean=answers.mean(),
        )
    votes, means = np.bincount(answers.argmax(axis=1), minlength=answers.shape[1]), answers.mean(axis=0)
    favourite = means.argmax() if votes[means.argmax()] == votes.max() else votes.argmax()
    voted, predicted = (forest.problem.classes[forest.classes[k]] for k in (favourite, means.argmax()))
    return _(
        "Votes for {voted}: {k} of {m}. The forest predicts {predicted}, which has the highest mean probability, {p}.",
        voted=voted,
        k=votes.max(),
        m=len(answers),
        predicted=predicted,
        p=means.max(),
    )


def code(problem: Problem, settings: Settings) -> str:
    output = "predict" if problem.task == "regression" else "predict_proba"
    at_probe = f'print("at the probe:", model.{output}([{literal(probe_of(problem, settings))}])[0])'
    return joined(forest_script(problem, settings), at_probe)


VIEW = View(
    id="vote",
    title=N_("The vote"),
    question=N_("How do the trees' answers become the forest's prediction?"),
    needs=DRAWN_NEEDS,
    default_data=DRAWN_EXAMPLE,
    controls=DRAWN_CONTROLS,
    tries=(
        Try(
            N_("The vote is not the prediction"),
            N_("At this probe most trees vote for one class, but the mean probability picks the other."),
            {"n_estimators": 11, "min_samples_leaf": 10, "probe": (-0.4, 0.1)},
        ),
    ),
    scene=scene,
    code=code,
)
