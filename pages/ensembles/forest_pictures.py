"""The `forest` lab on one or two columns: each tree's bootstrap sample, and the trees' vote."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.figures import Axis, Plot, shading
from byhand.figures.ensembles import SumPlot, error_name, progress_plot
from byhand.figures.theme import FAINT, GREEN, GREY, HELD_OUT, INK, MODEL, class_color, faded
from byhand.i18n import _, fmt
from byhand.lab import Frame, Problem, Scene, Settings, Worked
from byhand.lab.arithmetic import frac
from byhand.lab.brevity import long_sum, short

from .common import probe_of
from .forest_fit import Forest, forest_of

_ACROSS, _DOWN, _PIXELS = 4, 3, 64  # of the thumbnails


def scene(problem: Problem, settings: Settings) -> Scene:
    forest, probe = forest_of(problem, settings), probe_of(problem, settings)
    view = _widened(problem) if settings.beyond else problem
    answers = forest.model.sum_.terms(probe[None])[:, 0]

    def bootstrap_frame(m: int) -> Frame:
        counts, n = forest.trees[m - 1].counts, len(problem.y)
        curves = [(_("out of bag"), GREEN, forest.out_of_bag), (_("held out"), HELD_OUT, forest.held_out)]
        errors = progress_plot("", _("number of trees"), error_name(problem), curves, m)
        panels = [_tree_plot(forest, view, m), _forest_plot(forest, view, m, probe, answers), errors]
        left_out, error = int(np.sum(counts == 0)), forest.out_of_bag[m - 1]
        caption = _("Tree {m} drew every row, so none is out of bag yet.", m=m)
        if not np.isnan(error):
            caption = _(
                "Tree {m} left out {k} of the {n} rows. The forest's out-of-bag error is now {error}.",
                m=m,
                k=left_out,
                n=n,
                error=error,
            )
        worked = [
            Worked(_("Share out of bag, tree {m}", m=m), r"\frac{n_0}{n}", frac(left_out, n), left_out / n),
            Worked(
                _("Chance that a row is never drawn"),
                r"\left(1 - \frac1n\right)^n",
                (1 - frac(1, n)) ** n,
                (1 - 1 / n) ** n,
            ),
            _answer_lines(forest, answers[:m])[-1],
        ]
        return Frame(panels, caption, worked)

    def vote_frame(m: int) -> Frame:
        panels = [_thumbnails(forest, view, m, probe, answers), _forest_plot(forest, view, m, probe, answers)]
        layout = "aaaabbb/aaaabbb/aaaabbb/aaaawww/aaaawww"
        return Frame(panels, _vote_caption(forest, answers[:m]), _answer_lines(forest, answers[:m]), layout=layout)

    frame = vote_frame if settings.mode == "vote" else bootstrap_frame
    return Scene(range(1, len(forest.trees) + 1), frame, layout="aaabbb/aaabbb/aaabbb/cccwww/cccwww")


def _widened(problem: Problem) -> Problem:
    bounds = problem.bounds.copy()
    bounds[:-1] += np.diff(bounds[:-1]) * [-0.5, 0.5]
    return replace(problem, bounds=bounds)


def _forest_plot(forest: Forest, view: Problem, m: int, probe: Floats, answers: Floats) -> Plot:
    model, plot = forest.model, SumPlot(view, _("The forest after tree {m}", m=m))
    plot.points()
    plot.model(model.link(plot.values(model.sum_, slice(m)), m), forest.classes, _("mean of the trees"))
    plot.probe_at(probe, answers[:m, 0].mean())
    return plot


def _tree_plot(forest: Forest, view: Problem, m: int) -> Plot:
    model, counts = forest.model, forest.trees[m - 1].counts
    plot = SumPlot(view, _("Tree {m} and how often it drew each row", m=m))
    plot.model(model.link(plot.values(model.sum_, slice(m - 1, m)), 1), forest.classes, _("tree {m}", m=m))
    size, shown = plot.point_size, view.shown
    plot.points(size=np.where(counts, size * np.sqrt(counts), size - 2), opacity=np.where(counts, 0.9, 0.3))
    x, y = plot.xy[shown[counts[shown] == 0]].T
    plot.markers(x, y, GREEN, _("out of bag"), symbol="circle-open", size=size + 1, under=True)
    if len(counts) <= 160:
        again = np.flatnonzero(counts > (len(counts) > 40))
        texts = [f"\u2002×{count}" for count in counts[again]]
        plot.text(plot.xy[again, 0], plot.xy[again, 1], texts, size=12, position="middle right")
    return plot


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


def _answer_lines(forest: Forest, answers: Floats) -> list[Worked]:
    """The probe's vote, and then the mean, which is what predicts."""
    m, k = len(answers), int(answers.mean(axis=0).argmax())
    mean, numbers = answers[:, k].mean(), frac(long_sum(answers[:, k], keep=3), m)
    if forest.classes is None:
        return [Worked(_("Mean at the probe"), r"\frac1T \sum_t f_t(x)", numbers, mean, ask=True)]
    name, votes = forest.problem.classes[forest.classes[k]], int(np.sum(answers.argmax(axis=1) == k))
    return [
        Worked(_("Share of the votes for {name}", name=name), r"\frac{v}{T}", frac(votes, m), votes / m),
        Worked(_("Mean probability of {name}", name=name), r"\frac1T \sum_t p_t(x)", numbers, mean, ask=True),
    ]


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
