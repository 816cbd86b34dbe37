"""Blank cells, which the two linear models need repaired."""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Bools, Floats
from byhand.figures.svm import draw_rows_at
from byhand.figures.theme import INK
from byhand.i18n import N_, _
from byhand.lab import SCALE, Choice, DataChoice, Frame, Number, Problem, Scene, Settings, Try, View
from byhand.lab.layouts import ABREAST
from byhand.lab.script import literal

from ..common import with_stop, with_view
from .controls import BLOBS, NEEDS, PENALTY
from .trio import Trio, accuracy_lines, change_sentence, changes, pictures, trio_script, undamaged


def blanks(problem: Problem, share: float) -> Bools:
    """A seeded choice of cells that only grows with the share. Each class keeps its first row whole."""
    blank = np.random.default_rng(0).random(problem.X.shape) < share
    blank[np.unique(problem.y, return_index=True)[1]] = False
    return blank


def repaired(problem: Problem, blank: Bools, repair: str) -> tuple[Floats, Bools]:
    """The table in the user's units with its blanks filled, and the rows that are kept."""
    fills = np.zeros(2) if repair == "zero" else np.nanmedian(np.where(blank, np.nan, problem.X), axis=0)
    return np.where(blank, fills, problem.X), np.where(blank.any(axis=1), repair != "drop", True)


def scene(problem: Problem, settings: Settings) -> Scene:
    before = undamaged(problem, settings.C)
    view = with_view(problem, np.zeros((1, 2))) if settings.repair == "zero" else problem
    shares = sorted({0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, settings.share})

    def frame(step: int) -> Frame:
        share = shares[step - 1]
        blank = blanks(problem, share)
        (X, kept), hit = repaired(problem, blank, settings.repair), blank.any(axis=1)
        as_it_is = np.where(blank, np.nan, problem.Z), problem.y
        after = problem.cached(
            (settings.C, share, settings.repair),
            lambda: Trio.fit(problem.scaler.apply(X[kept]), problem.y[kept], settings.C, as_it_is),
        )
        plots = pictures(view, before, after)
        for plot in plots[:2]:
            draw_rows_at(plot, np.where(blank, X, plot.xy))
            plot.points(problem.y, opacity=0.95 * kept)
            if (hit & kept).any():
                plot.ring(np.flatnonzero(hit), _("filled in") if plot is plots[1] else "", INK)
        plots[2].points(opacity=np.where(hit, 0.2, 0.95))
        caption = _("Blank cells: {k} of {m}.", k=int(blank.sum()), m=blank.size)
        caption += " " + change_sentence(changes(problem, before, after), len(problem.y))
        return Frame(plots, with_stop(caption, after.svm, after.logistic), accuracy_lines(problem, after))

    notes = [_("The tree takes the blanks as they are. Its faded points have one, and are drawn where they truly lie.")]
    return Scene.sweeping("share", shares, settings.share, frame, layout=ABREAST, notes=notes)


def code(problem: Problem, settings: Settings) -> str:
    cells = np.flatnonzero(blanks(problem, settings.share))
    damage = ["blanked, y_all = X.copy(), y", f"blanked.flat[{literal(cells)}] = np.nan"]
    if settings.repair == "drop":
        damage += ["whole = ~np.isnan(blanked).any(axis=1)", "X, y = X[whole], y[whole]"]
    else:
        zeros = literal(problem.scaler.apply(np.zeros(2)))
        fill = zeros if settings.repair == "zero" else "np.nanmedian(blanked, axis=0)"
        damage.append(f"X = np.where(np.isnan(blanked), {fill}, blanked)")
    return trio_script(settings, damage, for_tree="blanked, y_all")


VIEW = View(
    id="missing",
    title=N_("Missing values"),
    question=N_("What do missing values do to logistic regression, an SVM and a tree?"),
    needs=replace(NEEDS, editable=False),
    default_data=BLOBS,
    controls=(
        PENALTY,
        Number("share", N_("Share of cells made blank"), 0.3, 0, 0.6, 0.05),
        Choice(
            "repair",
            N_("For the two linear models"),
            "median",
            {"median": N_("Fill in the median"), "zero": N_("Fill in 0"), "drop": N_("Drop the row")},
        ),
        SCALE,
    ),
    tries=(
        Try(
            N_("Blanks filled with 0"),
            N_("A bill of 0 mm is a far outlier. Both linear models fall below 80%, and the tree stays above 90%."),
            {"repair": "zero"},
            data=DataChoice("penguins", drawn=("bill_length_mm", "bill_depth_mm")),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Logistic regression and an SVM cannot take them at all. A score $w^\\top x + b$, like a kernel, needs "
        "every cell, so **missing values** must be **imputed** or their rows dropped.\n\n"
        "Filling in the median moves points towards the middle, often into the margin, where they become support "
        "vectors. Filling in 0 can make far outliers. Dropping rows loses data fast, since one blank costs a whole "
        "row. A tree asks about one column at a time, so it can simply learn which way to send the blanks."
    ),
)
