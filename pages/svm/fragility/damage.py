"""Three kinds of damage: one far point, a column in other units, and blank cells."""

from dataclasses import replace

import numpy as np
from scipy.special import expit

from byhand.engine.arrays import Bools, Floats
from byhand.figures.theme import ERROR, INK, MUTED, class_color, class_symbol
from byhand.i18n import _
from byhand.lab import Frame, LogScale, Problem, Scene, Settings, Worked
from byhand.lab.arithmetic import exp, frac, num

from ..common import sweep, with_stop
from .trio import LAYOUT, Trio, accuracy_lines, change_sentence, changes, pictures, turn, undamaged, with_view

STOPS = 9
_FAR = 4  # standard deviations
_FARTHEST = 1000


def route(problem: Problem, settings: Settings) -> Floats:
    """The extra point's places, as the model sees them: from far on its own side to the handle."""
    w, _b = undamaged(problem, 1.0).lines[1]
    middle, spread = problem.Z.mean(axis=0), np.where(np.ptp(problem.Z, axis=0) > 0, problem.Z.std(axis=0), 1)
    across = w * spread / np.linalg.norm(w * spread) if w.any() else np.array([1.0, 0.0])
    sideways = np.array([across[1], -across[0]])
    start, end = (middle + spread * _FAR * (side * across + 0.5 * sideways) for side in (1, -1))
    end = problem.scaler.apply(problem.probe(settings.outlier, problem.scaler.undo(end)))
    return np.linspace(start, np.clip(end, middle - _FARTHEST * spread, middle + _FARTHEST * spread), STOPS)


def outlier(problem: Problem, settings: Settings) -> Scene:
    C, before, places = settings.C, undamaged(problem, settings.C), route(problem, settings)
    drawn = problem.scaler.undo(places)
    view = with_view(problem, drawn)

    def frame(step: int) -> Frame:
        z = places[step - 1]
        after = problem.cached((C, *z), lambda: Trio.fit(np.vstack([problem.Z, z]), np.append(problem.y, 1), C))
        plots = pictures(view, before, after)
        for plot in plots:
            plot.points(problem.y, problem.classes if plot is plots[2] else None)
            plot.line(drawn[[0, -1], 0], drawn[[0, -1], 1], MUTED, width=1, dash="dash")
            plot.markers(drawn[step - 1, 0], drawn[step - 1, 1], class_color(1), symbol=class_symbol(1), size=17)
            plot.handle("outlier", drawn[-1, 0], drawn[-1, 1], label=_("drag"), color=ERROR)
        (v, a), (w, b) = after.lines
        score, turns = v @ z + a, [turn(old[0], new[0]) for old, new in zip(before.lines, after.lines, strict=True)]
        worked = [
            Worked(
                _("Its pull on logistic regression"),
                r"\frac{C}{1 + e^{y f(x)}}",
                frac(C, 1 + exp(num(min(score, 600)))),
                C * expit(-min(score, 600)),
                ask=True,
            ),
            Worked(
                _("Its pull on the SVM, at y·f(x) = {margin}", margin=w @ z + b),
                r"\alpha",
                None,
                after.svm.machines_[0].solution.alpha[-1],
            ),
        ]
        caption = _(
            "One extra point of {name} turns the logistic line by {a}° and the SVM's by {b}°.",
            name=problem.classes[1],
            a=turns[0],
            b=turns[1],
        )
        caption += " " + change_sentence(changes(problem, before, after), len(problem.y))
        return Frame(plots, with_stop(caption, after.svm, after.logistic), worked)

    return Scene(range(1, STOPS + 1), frame, layout=LAYOUT)


def units(problem: Problem, settings: Settings, control: LogScale) -> Scene:
    before = undamaged(problem, settings.C)

    def frame(factor: float) -> Frame:
        stretch = np.array([factor, 1])
        after = problem.cached(
            (settings.C, factor), lambda: replace(Trio.fit(problem.Z * stretch, problem.y, settings.C), stretch=stretch)
        )
        plots = pictures(problem, before, after)
        for plot in plots:
            plot.points(problem.y, problem.classes if plot is plots[2] else None)
        caption = _("The models see {column} multiplied by {factor}.", column=problem.features[0], factor=factor)
        caption += " " + change_sentence(changes(problem, before, after), len(problem.y))
        old = before.lines[1][0][0]
        price = Worked(
            _("To keep its line, the SVM would pay for this weight"),
            r"\tfrac12 (w_1 / k)^2",
            frac(1, 2) * frac(old, factor) ** 2,
            (old / factor) ** 2 / 2,
            ask=True,
        )
        paid = Worked(_("It paid before"), r"\tfrac12 w_1^2", frac(1, 2) * num(old) ** 2, old**2 / 2)
        return Frame(plots, with_stop(caption, after.svm, after.logistic), [price, paid])

    notes = [_("The column is multiplied after standardising, and is drawn in its original units.")] * problem.scaled
    return sweep(control.name, control.ladder(settings.factor), settings.factor, frame, layout=LAYOUT, notes=notes)


def blanks(problem: Problem, share: float) -> Bools:
    """A seeded choice of cells that only grows with the share. Each class keeps its first row whole."""
    blank = np.random.default_rng(0).random(problem.X.shape) < share
    blank[np.unique(problem.y, return_index=True)[1]] = False
    return blank


def repaired(problem: Problem, blank: Bools, repair: str) -> tuple[Floats, Bools]:
    """The table in the user's units with its blanks filled, and the rows that are kept."""
    fills = np.zeros(2) if repair == "zero" else np.nanmedian(np.where(blank, np.nan, problem.X), axis=0)
    return np.where(blank, fills, problem.X), np.where(blank.any(axis=1), repair != "drop", True)


def missing(problem: Problem, settings: Settings) -> Scene:
    before = undamaged(problem, settings.C)
    view = with_view(problem, np.zeros((1, 2))) if settings.repair == "zero" else problem

    def frame(share: float) -> Frame:
        blank = blanks(problem, share)
        (X, kept), hit = repaired(problem, blank, settings.repair), blank.any(axis=1)
        as_it_is = np.where(blank, np.nan, problem.Z), problem.y
        after = problem.cached(
            (settings.C, share, settings.repair),
            lambda: Trio.fit(problem.scaler.apply(X[kept]), problem.y[kept], settings.C, as_it_is),
        )
        plots = pictures(view, before, after)
        for plot in plots[:2]:
            plot.xy = X
            plot.points(problem.y, opacity=0.95 * kept)
            if (hit & kept).any():
                plot.ring(np.flatnonzero(hit), _("filled in") if plot is plots[1] else "", INK)
        plots[2].points(opacity=np.where(hit, 0.2, 0.95))
        caption = _("Blank cells: {k} of {m}.", k=int(blank.sum()), m=blank.size)
        caption += " " + change_sentence(changes(problem, before, after), len(problem.y))
        return Frame(plots, with_stop(caption, after.svm, after.logistic), accuracy_lines(problem, after))

    shares = sorted({0.0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, settings.share})
    notes = [_("The tree takes the blanks as they are. Its faded points have one, and are drawn where they truly lie.")]
    return sweep("share", shares, settings.share, frame, layout="abc/abc/abc/www", notes=notes)
