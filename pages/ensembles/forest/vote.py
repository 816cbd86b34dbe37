"""What each tree says at the probe, and what the forest makes of that."""

import math

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Plot
from byhand.figures.theme import INK, class_color
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, Problem, Scene, Settings, Try, View
from byhand.lab.brevity import short
from byhand.lab.counters import TREE
from byhand.lab.script import joined, literal

from .. import algorithms
from ..common import probe_of
from .controls import DRAWN_CONTROLS, DRAWN_EXAMPLE, DRAWN_NEEDS
from .drawn import answer_lines, forest_plot, widened
from .fit import Forest, forest_of
from .fit import code as forest_script
from .gallery import Gallery, Tile

_LEAST_ACROSS = 3
_MOST_ACROSS = 8
_MOST_DOWN = 7
_SHEET = 288  # pixels across all the maps


def scene(problem: Problem, settings: Settings) -> Scene:
    forest, probe = forest_of(problem, settings), probe_of(problem, settings)
    view = widened(problem) if settings.beyond else problem
    answers = forest.model.sum_.terms(probe[None])[:, 0]
    across = int(np.clip(math.ceil(math.sqrt(len(answers))), _LEAST_ACROSS, _MOST_ACROSS))
    down = int(np.clip(math.ceil(len(answers) / across), _LEAST_ACROSS, _MOST_DOWN))
    gallery = Gallery(forest, view, across, down, pixels=_SHEET // across, strip=12)

    def frame(m: int) -> Frame:
        panels = [_votes_plot(gallery, probe, answers[:m]), forest_plot(forest, view, m, probe, answers)]
        return Frame(panels, _vote_caption(forest, answers[:m]), answer_lines(forest, probe, answers[:m]))

    notes = [_("The latest {k} trees are drawn, and all of them vote.", k=across * down)] * (
        len(answers) > across * down
    )
    return Scene(range(1, len(forest.trees) + 1), frame, counter=TREE, notes=notes)


def _votes_plot(gallery: Gallery, probe: Floats, answers: Floats) -> Plot:
    """Over each tree stands its term of the forest's mean."""
    classes, view, across = gallery.forest.classes, gallery.view, gallery.across
    trees, k = np.arange(len(answers))[-across * gallery.down :], answers.mean(axis=0).argmax()
    tiles = [Tile(tree, i % across, gallery.down - 1 - i // across) for i, tree in enumerate(trees.tolist())]
    if classes is None:
        plot, heights = gallery.plot(_("What each tree predicts at the probe"), tiles), answers[trees, 0]
        colors = [INK] * len(trees)
    else:
        title = _("Each tree's probability of {name} at the probe", name=short(view.classes[classes[k]]))
        plot, heights = gallery.plot(title, tiles), np.full(len(trees), (len(view.classes) - 1) / 2)
        votes, edges = classes[answers[trees].argmax(axis=1)], gallery.edges(tiles)
        colors = [class_color(vote) for vote in votes]
        for vote in np.unique(votes).tolist():
            left, right, bottom, top = edges[:, votes == vote]
            x, y = (
                np.column_stack([left, right, right, left, left]),
                np.column_stack([bottom, bottom, top, top, bottom]),
            )
            plot.lines(x, y, class_color(vote), _("votes for {name}", name=short(view.classes[vote], 14)), width=2.2)
    spots = gallery.source.positions(np.tile(probe, (len(trees), 1)), heights)
    dots = np.vstack([gallery.placed(tile, spot[None]) for tile, spot in zip(tiles, spots, strict=True)])
    plot.markers(dots[:, 0], dots[:, 1], INK, size=6)
    gallery.label(plot, tiles, [fmt(value, 3 if classes is None else 2) for value in answers[trees, k]], colors)
    return plot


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
    explanation=N_(
        "By averaging. For a number, a **random forest** predicts the mean of its trees' predictions. For classes, "
        "each tree gives the class shares of the leaf that the probe falls in, and the forest takes the class with the "
        "highest mean probability. That is **soft voting**, as in scikit-learn.\n\nBreiman's original forest counts "
        "one vote for each tree, which is **hard voting** or a **majority vote**. With pure leaves the two agree. With "
        "larger leaves, a few confident trees can outweigh many unsure ones. Drag the probe towards the boundary and "
        "watch the vote divide."
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.FOREST,
)
