"""The three coins: which of two coins made each toss?"""

from dataclasses import replace

import numpy as np

from byhand.engine.arrays import Ints
from byhand.engine.clustering.coins import Coins, ThreeCoins
from byhand.figures import Axis, Plot
from byhand.figures.theme import INK, class_color, faded
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Number, Problem, Scene, Settings, Sheet, Try, View, Worked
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
        shown = frame_of(climb, index, [_plot(step, working), path_plot(climb, index)], _lines(step, working), working)
        return replace(shown, unsolved=lambda: [_tosses(step, working)]) if step.kind == "E" else shown

    if len(y) > _MOST_DRAWN:
        notes.append(_("The first {k} tosses are drawn, and the totals are of all {n}.", k=_MOST_DRAWN, n=len(y)))
    same = _(
        "All ends with πp + (1 − π)q = {share}, the share of heads, have the same likelihood.", share=float(y.mean())
    )
    return scene_of(frame, climb, start=2, notes=[*notes, same], outline=lambda: outline(working))


def _lines(step: Step, working: Working) -> list[Worked]:
    """The quiz asks for them in turn, since the second iteration repeats the first."""
    t = step.iteration
    if step.kind == "E":
        return [replace(working.share(t - 1, side), ask=side == t % 2) for side in working.sides]
    return [replace(line, ask=place == 1 - t % 2) for place, line in enumerate(working.estimates(t))]


def _tosses(step: Step, working: Working) -> Sheet:
    """What an E-step starts from. The step before has the same shares once EM has settled."""
    pi, p, q = step.params
    heads, title = int(working.y.sum()), _("π = {pi}, p = {p}, q = {q}", pi=pi, p=p, q=q)
    return Sheet(title, [_("heads"), _("tails")], [[heads, len(working.y) - heads]])


def _plot(step: Step, working: Working) -> Plot:
    """Each toss is split between the two coins. Under each coin are its totals, of which the M-step takes a ratio."""
    y, shares = working.y, step.posterior.responsibilities
    shown = np.arange(min(len(y), _MOST_DRAWN))
    sides = [_("{j}: heads", j=j + 1) if y[j] else _("{j}: tails", j=j + 1) for j in shown.tolist()]
    room = 0.11 * len(shown)  # for a line of text
    x = Axis(range=(-1.05, 1.05), hidden=True)
    rows = Axis(range=(len(shown) - 0.5 + 2.2 * room, -0.5 - room), ticks=sides)
    pi, p, q = step.params
    plot = Plot(_("π = {pi}, p = {p}, q = {q}", pi=pi, p=p, q=q), x, rows)
    is_head = y[shown] == 1
    for coin, (name, sign) in enumerate([(_("Share of coin B"), -1), (_("Share of coin C"), 1)]):
        own, color = shares[coin, shown], class_color(coin)
        for which, opacity in ((is_head, 0.8), (~is_head, 0.25)):
            plot.boxes(0, sign * own[which], shown[which] - 0.4, shown[which] + 0.4, faded(color, opacity))
        position = "middle left" if coin == 0 else "middle right"
        plot.text(sign * (np.minimum(own, 0.8) + 0.02), shown, [f"{share:.2f}" for share in own], position=position)
        plot.text(sign * 0.5, -0.5 - room / 2, [name], color, size=15)
        totals = _("{heads} heads\nin {tosses} tosses", heads=shares[coin] @ y, tosses=shares[coin].sum())
        plot.text(sign * 0.5, len(shown) - 0.5 + 1.1 * room, [totals], size=15)
    plot.line([0, 0], [-0.5, len(shown) - 0.5], INK, width=1)
    plot.mark_boxes(working.marks(shown), -shares[0, shown], shares[1, shown], shown - 0.4, shown + 0.4)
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
    explanation=N_(
        "It splits each toss between the coins. Coin A picks coin B with probability $\\pi$, or else coin C, and "
        "we see only how that second coin lands. The **E-step** uses Bayes' rule to find $\\mu_j$, the "
        "probability that toss $j$ came from B. The **M-step** counts with those fractions: $\\pi$ is B's share "
        "of the tosses, and $p$ and $q$ are each coin's heads over its tosses.\n\n"
        "The data fixes only the overall chance of heads, $\\pi p + (1 - \\pi) q$. So EM is done after one "
        "iteration, and different starts give different answers that are equally likely."
    ),
    algorithm=algorithms.EM,
    methods=(COINS,),
    paper=Try("", "", data=DataChoice("paper-tosses")),
)
