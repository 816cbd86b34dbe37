"""What the components mean: each column's correlation with the first two, beside the rows' scores."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot
from byhand.figures.theme import FAINT, GREY, INK, MODEL, ramp
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, FromData, Problem, Scene, Settings, Switch, Try, View
from byhand.lab.brevity import short
from byhand.lab.layouts import ABREAST

from . import pictures
from .analysis import Analysis
from .controls import CONVENTIONS, MARKS, TABLE
from .eigen import Eigen

COLUMN = FromData("column", N_("Column"), None, lambda problem: problem.features)

_MOST_ARROWS = 8
_SHORTEST_ARROW = 0.02
_LEADER = 0.08  # from a tip to its name
_LINE = 0.19  # the height of a name


def _apart(heights: Floats) -> Floats:
    """Rising heights, each at least a line above the one before, and about where they were."""
    lines = _LINE * np.arange(len(heights))
    lowered = heights - lines
    return np.asarray(lines + (np.maximum.accumulate(lowered) + np.minimum.accumulate(lowered[::-1])[::-1]) / 2)


def circle(eigen: Eigen, column: int) -> Plot:
    """Of many columns, the chosen one and those that the two components hold best."""
    tips, turn = eigen.loadings[:2].T, np.linspace(0, 2 * np.pi, 121)
    shown = np.union1d(pictures.largest(np.hypot(*tips.T), _MOST_ARROWS), [column])
    across, up = Axis(_("correlation with PC1"), (-1.35, 1.85)), Axis(_("correlation with PC2"), (-1.15, 1.15))
    plot = Plot(pictures.of_some(_("Loadings"), len(shown), eigen.d), across, up, equal=True)
    plot.line(np.cos(turn), np.sin(turn), FAINT, width=2)
    plot.hline(0, width=1)
    plot.vline(0, width=1)
    for way in (-1, 1):
        side = shown[(tips[shown, 0] >= 0) == (way > 0)]
        side = side[tips[side, 1].argsort(kind="stable")]
        for j, height in zip(side.tolist(), _apart(tips[side, 1]), strict=True):
            (x, y), is_chosen = tips[j], j == column
            if np.hypot(x, y) > _SHORTEST_ARROW:
                plot.arrow((0, 0), (x, y), MODEL if is_chosen else GREY, width=3 if is_chosen else 1.5)
            beside = x + way * _LEADER
            plot.line([x, beside], [y, height], GREY, width=0.8, dash="dot")
            name, color = short(eigen.names[j], 18), MODEL if is_chosen else INK
            plot.label(beside, height, name, color, side="right" if way > 0 else "left")
            plot.hotspot(x, y, {COLUMN.name: eigen.names[j]}, radius=14)
    plot.mark([f"column {j}" for j in shown], *tips[shown].T)
    return plot


def coloured_scores(analysis: Analysis, column: int | None) -> Plot:
    """By a column, or by class. With both components equally wide, a column rises exactly along its arrow."""
    problem = analysis.problem
    name = problem.target if column is None else problem.features[column]
    plot = pictures.scores_plot(analysis, _("Scores, coloured by {column}", column=short(name)), whitened=True)
    if column is None:
        plot.points(problem.y, problem.classes)
        return plot
    values = analysis.centred[:, column]
    reach = float(np.quantile(np.abs(values), 0.9))
    plot.points(colors=ramp(values, -reach, reach))
    for color, end in zip(ramp([0, 1], 0, 1), (_("low"), _("high")), strict=True):
        plot.markers([], [], color, end, under=True)
    return plot


def scene(problem: Problem, settings: Settings) -> Scene:
    analysis = Analysis.of(problem, settings)
    eigen, j = analysis.eigen, problem.features.index(settings.column)
    scores = coloured_scores(analysis, None if settings.by_class and problem.classes else j)
    held = eigen.communality(2, j)
    caption = _(
        "“{column}” rises the way its arrow points. The two components hold {share:.1%} of its variance.",
        column=settings.column,
        share=held.result,
    )
    if not analysis.S[j, j]:
        caption = _("“{column}” does not vary, so it has no part in any component.", column=settings.column)
    worked = [replace(eigen.loading(0, j), ask=True), eigen.loading(1, j), held]
    frame = Frame([circle(eigen, j), scores], caption, worked, unsolved=lambda: [pictures.weights_of(eigen, j), scores])
    return Scene.still(frame, layout=ABREAST, notes=analysis.notes)


def code(problem: Problem, settings: Settings) -> str:
    body = f"""
        scores, column = model.transform(X), X[:, {problem.features.index(settings.column)}]
        result = [np.corrcoef(column, scores[:, k])[0, 1] for k in range(2)]
        print("loadings on PC1 and PC2", *result)
    """
    return Analysis.of(problem, settings).script(settings.sign, body)


VIEW = View(
    id="loadings",
    title=N_("Loadings"),
    question=N_("What does each component mean, in terms of the columns?"),
    needs=TABLE,
    default_data=MARKS,
    controls=(COLUMN, Switch("by_class", N_("Colour by class, if there is one"), False), *CONVENTIONS),
    tries=(
        Try(
            N_("Two columns that say the same"),
            N_("Petal length and petal width point the same way, along PC1. Sepal width is most of PC2."),
            {"scale": True, "column": "sepal width (cm)", "by_class": True},
            data=DataChoice("iris"),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Read it from the **loadings**, each column's correlation with the component. In the marks, every subject "
        "goes with PC1, which is general ability. PC2 sets the sciences against history and literature.\n\n"
        "An arrow that reaches the circle is a column that these two components hold in full. Among such columns, "
        "arrows that point the same way are strongly correlated, and arrows at right angles are uncorrelated. Laid "
        "over the scores, the arrows make a **biplot**.\n\n"
        "ISLR and R call the entries of the unit eigenvector “loadings”. Here those are **weights**, and a loading "
        "is Li Hang's factor loading."
    ),
)
