"""The visitor's own line or plane, against least squares."""

from dataclasses import replace

import numpy as np

from byhand.figures.theme import MODEL
from byhand.i18n import N_, _, fmt
from byhand.lab import Action, Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.brevity import short
from byhand.lab.controls import format_number
from byhand.lab.script import joined, literal

from ..rows import ROW, clicked, worked_row
from ..shared import equation, least_squares, named, not_unique
from ..working import Fit
from .bowl import Bowl
from .example import EXAMPLE, NEEDS
from .picture import add_fit, picture, square_notes
from .script import code as fit_script
from .trial import YOURS, add_handles, coefficients, predictions_of, trial_control


def scene(problem: Problem, settings: Settings) -> Scene:
    model = least_squares(problem)
    best, beta = np.append(model.intercept_, model.coef_), coefficients(problem, settings.guess)
    fit, row = Fit.of(problem), worked_row(problem, settings)
    yours = predictions_of("guess", fit.sums, beta, settings.guess)
    r, least = yours.residuals, model.solution_.rss
    # Rounding must not let anyone win: what a guess adds to the least RSS is itself a sum of squares.
    extra = float(np.sum((r - model.solution_.residuals) ** 2))
    rss = least + extra
    place = [f"{short(name)} = {fmt(x)}" for name, x in zip(problem.features, problem.X[row], strict=True)]
    total = replace(yours.rss_line(), label=_("Your RSS"))
    gap = r"\mathrm{RSS}(\beta) - \mathrm{RSS}(\hat\beta)"
    worked = [total, Worked(_("Above the least"), gap, total.ref - fit.predictions.rss, rss - least)]

    bowl = Bowl.of(problem, model, beta)

    def frame(step: int) -> Frame:
        title = equation(short(problem.target), beta[0], beta[1:], map(short, problem.features))
        plot = picture(problem, title, beta, squares=True, color=YOURS)
        contours = bowl.plot()
        contours.handle("guess", *beta[-2:], label=_("drag"), color=YOURS)
        if len(beta) == 2:
            add_handles(plot, "guess", beta)
        if step == 2:
            bowl.mark_bottom(contours)
            add_fit(plot, best, MODEL, _("least squares"))
        if step == 2:
            answer = equation(problem.target, best[0], best[1:], problem.features)
            caption = _("Least squares gives {equation}, with an RSS of {least}.", equation=answer, least=least)
        elif extra <= 1e-9 * model.solution_.tss:
            caption = _("Your squares add up to {rss}: a tie with least squares, and no fit does better.", rss=rss)
        else:
            caption = _(
                "Your squares add up to {rss}, against {least}. Drag a ring to shrink them.", rss=rss, least=least
            )
        label = _("Your prediction at {place}", place=place)
        return Frame([plot, contours], caption, [replace(yours.fitted_line(row), label=label, ask=step == 1), *worked])

    snap = Action(_("Jump to least squares"), settings={"guess": ",".join(map(format_number, best))})
    notes = not_unique(problem, model) + square_notes(problem)
    return Scene(
        [1, 2],
        frame,
        start=1,
        counter=named(N_("your fit"), N_("least squares")),
        actions=[snap],
        notes=notes,
        works=clicked(problem),
    )


def code(problem: Problem, settings: Settings) -> str:
    yours = f"""
        guess = np.array({literal(coefficients(problem, settings.guess))})
        print("your RSS:", np.sum((y - guess[0] - X @ guess[1:]) ** 2))
    """
    return joined(fit_script(problem, settings), yours)


VIEW = View(
    id="guess",
    title=N_("Beat it by hand"),
    question=N_("Can any line have a smaller sum of squared residuals than least squares?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(trial_control("guess"), ROW),
    tries=(
        Try(
            N_("Try to beat it"),
            N_("This line is close, but its RSS is above the least. Drag the rings: you can tie, but never win."),
            {"guess": (2.0, 0.55)},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "No: you can tie with least squares, but never beat it. Each line is one point on the map of intercepts and "
        "slopes, and its **residual sum of squares** (RSS) is the height there. That surface is a **convex** bowl, "
        "with no other dip to get stuck in, and least squares stands at the bottom.\n\n"
        "Any other line pays the least RSS, plus the squared gaps between its predictions and those of least squares. "
        "The contours are tilted because a steeper slope can be partly made up for by a lower intercept."
    ),
)
