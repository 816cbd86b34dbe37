"""The three coins: which of two coins made each toss?"""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Ints
from byhand.engine.clustering.coins import Coins, ThreeCoins
from byhand.figures import Axis, Plot
from byhand.figures.theme import class_color
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Number, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.layouts import ABREAST
from byhand.lab.script import literal

from .. import algorithms
from ..common import ITERATIONS
from . import symbols
from .climb import Climb, Step, frame_of, limits_source, path_plot, scene_of
from .methods import COINS
from .tosses import Working
from .tosses_solution import outline

_MOST_DRAWN = 20


def tosses(problem: Problem, settings: Settings) -> tuple[Ints, list[str]]:
    seen = symbols.read(problem, settings, 2)
    others = [name for name in seen.names if name not in symbols.TAILS] or ["1"]
    heads = next((name for name in others if name in symbols.HEADS), others[-1])
    heads = seen.names[0] if settings.symbols else heads
    notes = list(seen.notes)
    if heads != "1" or len(others) > 1:
        notes.append(_("“{name}” counts as heads, 1.", name=heads))
    return (np.array(seen.names) == heads)[seen.codes].astype(np.intp), notes


def scene(problem: Problem, settings: Settings) -> Scene:
    y, notes = tosses(problem, settings)
    climb = Climb.of(ThreeCoins(y), Coins(settings.pi, settings.p, settings.q), settings.iterations)
    working = Working(None if symbols.words_of(settings.sequence) else problem, y, climb)

    def frame(index: int) -> Frame:
        step = climb.steps[index]
        return frame_of(climb, index, [path_plot(climb, index), _plot(step, working)], _lines(step, working), working)

    same = _(
        "All ends with πp + (1 − π)q = {share}, the share of heads, have the same likelihood.", share=float(y.mean())
    )
    return scene_of(frame, climb, start=2, notes=[*notes, same], layout=ABREAST, outline=lambda: outline(working))


def _lines(step: Step, working: Working) -> list[Worked]:
    """The quiz asks for them in turn, since the second iteration repeats the first."""
    t = step.iteration
    if step.kind == "E":
        return [replace(working.share(t - 1, side), ask=side == t % 2) for side in working.sides]
    return [replace(line, ask=place == 1 - t % 2) for place, line in enumerate(working.estimates(t))]


def _plot(step: Step, working: Working) -> Plot:
    shown = working.y[:_MOST_DRAWN]
    mu, (pi, p, q) = step.posterior.responsibilities[0, : len(shown)], step.params
    x = Axis(_("the first {n} tosses", n=len(shown)), (-0.6, len(shown) - 0.4), ticks=list(map(str, shown)))
    plot = Plot(_("π = {pi}, p = {p}, q = {q}", pi=pi, p=p, q=q), x, Axis(_("probability"), (0, 1)))
    plot.bars(range(len(shown)), mu, class_color(0), _("Coin B"), text=[f"{v:.2f}" for v in mu], inside=True)
    plot.bars(range(len(shown)), 1 - mu, class_color(2), _("Coin C"), base=mu)
    places = np.arange(len(shown))
    plot.mark_boxes(working.marks(places), places - 0.35, places + 0.35, 0, 1)
    return plot


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from byhand.engine.clustering.coins import Coins, ThreeCoins
        from byhand.engine.clustering.em import em_steps

        tosses = np.array({literal(tosses(problem, settings)[0])})
        start = Coins({settings.pi}, {settings.p}, {settings.q})
        *_, last = em_steps(ThreeCoins(tosses), start, {limits_source(settings.iterations)})
        result = {{"log-likelihood": last.log_likelihood, **last.params._asdict()}}
        print(result)
    """


VIEW = View(
    id="coins",
    title=N_("Three coins"),
    question=N_("How does EM fit three coins when we cannot see which was tossed?"),
    needs=symbols.NEEDS,
    default_data=DataChoice("three-coins"),
    controls=(
        Number("pi", N_("Starting π: coin A picks coin B"), 0.4, 0.01, 0.99),
        Number("p", N_("Starting p: coin B lands heads"), 0.6, 0.01, 0.99),
        Number("q", N_("Starting q: coin C lands heads"), 0.7, 0.01, 0.99),
        symbols.SEQUENCE,
        replace(symbols.SYMBOLS, label=N_("The symbols, heads first")),
        ITERATIONS,
    ),
    tries=(
        Try(
            N_("Li Hang, example 9.1"),
            N_("One M-step gives the book's 0.4064, 0.5368, 0.6432. From 0.5, 0.5, 0.5 it gives 0.5, 0.6, 0.6."),
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.EM,
    methods=(COINS,),
    paper=Try("", "", data=DataChoice("paper-tosses")),
)
