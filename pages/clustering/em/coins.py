"""The three coins: which of two coins made each toss?"""

import numpy as np

from byhand.engine.arrays import Ints
from byhand.engine.clustering.coins import Coins, ThreeCoins
from byhand.figures import Axis, Plot
from byhand.figures.theme import class_color
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Number, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import frac, num
from byhand.lab.script import literal

from . import symbols
from .climb import LIMITS, Climb, Step, frame_of, path_plot, scene_of, weighted_logs

_HEADS = ("1", "H", "h", "heads", "正")
_TAILS = ("0", "T", "t", "tails", "反")
_MOST_DRAWN = 20


def tosses(problem: Problem, settings: Settings) -> tuple[Ints, list[str]]:
    seen = symbols.read(problem, settings.sequence, 2)
    others = [name for name in seen.names if name not in _TAILS] or ["1"]
    heads = next((name for name in others if name in _HEADS), others[-1])
    notes = list(seen.notes)
    if heads != "1" or len(others) > 1:
        notes.append(_("“{name}” counts as heads, 1.", name=heads))
    return (np.array(seen.names) == heads)[seen.codes].astype(np.intp), notes


def scene(problem: Problem, settings: Settings) -> Scene:
    y, notes = tosses(problem, settings)
    climb = Climb.of(ThreeCoins(y), Coins(settings.pi, settings.p, settings.q))

    def frame(index: int) -> Frame:
        step = climb.steps[index]
        (pi, p, q), gamma = step.params, step.posterior.responsibilities
        heads, tails = gamma @ y, gamma @ (1 - y)
        counts = [heads[0], tails[0], heads[1], tails[1]]
        q_numbers = weighted_logs(counts, [pi * p, pi * (1 - p), (1 - pi) * q, (1 - pi) * (1 - q)])
        own = (
            _e_lines(step, y)
            if step.kind == "E"
            else _m_lines(step, heads.tolist(), gamma.sum(axis=1).tolist(), len(y))
        )
        return frame_of(climb, index, [path_plot(climb, index), _plot(step, y)], own, q_numbers)

    same = _(
        "All ends with πp + (1 − π)q = {share}, the share of heads, have the same likelihood.", share=float(y.mean())
    )
    return scene_of(frame, climb, start=2, notes=[*notes, same], layout="ab/ab/ww")


def _e_lines(step: Step, y: Ints) -> list[Worked]:
    pi, p, q = map(num, step.params)
    t = step.iteration
    sides = {
        1: (_("E-step {t}: chance that a head (1) came from coin B", t=t), p, q, r"\pi p", r"(1-\pi) q"),
        0: (_("E-step {t}: chance that a tail (0) came from coin B", t=t), 1 - p, 1 - q, r"\pi (1-p)", r"(1-\pi)(1-q)"),
    }
    return [
        Worked(
            label,
            rf"\mu = \frac{{{first}}}{{{first} + {second}}}",
            frac(pi * b, pi * b + (1 - pi) * c),
            step.posterior.responsibilities[0, y == side][0],
            ask=side == t % 2,  # in turn, since the second iteration repeats the first
        )
        for side, (label, b, c, first, second) in sides.items()
        if side in y
    ]


def _m_lines(step: Step, heads: list[float], uses: list[float], n: int) -> list[Worked]:
    pi, p, q = step.params
    t = step.iteration
    lines = [Worked(_("π after M-step {t}", t=t), r"\pi = \sum \mu_j / n", frac(uses[0], n), pi, ask=t % 2 == 1)]
    if uses[0]:
        label, formula = _("Coin B after M-step {t}", t=t), r"p = \sum \mu_j y_j / \sum \mu_j"
        lines.append(Worked(label, formula, frac(heads[0], uses[0]), p, ask=t % 2 == 0))
    if uses[1]:
        lines.append(Worked(_("Coin C"), r"q = \sum (1 - \mu_j) y_j / \sum (1 - \mu_j)", frac(heads[1], uses[1]), q))
    return lines


def _plot(step: Step, y: Ints) -> Plot:
    shown = y[:_MOST_DRAWN]
    mu, (pi, p, q) = step.posterior.responsibilities[0, : len(shown)], step.params
    x = Axis(_("the first {n} tosses", n=len(shown)), (-0.6, len(shown) - 0.4), ticks=list(map(str, shown)))
    plot = Plot(_("π = {pi}, p = {p}, q = {q}", pi=pi, p=p, q=q), x, Axis(_("probability"), (0, 1)))
    plot.bars(range(len(shown)), mu, class_color(0), _("Coin B"), text=[f"{v:.2f}" for v in mu], inside=True)
    plot.bars(range(len(shown)), 1 - mu, class_color(2), _("Coin C"), base=mu)
    return plot


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from byhand.engine.clustering.coins import Coins, ThreeCoins
        from byhand.engine.clustering.em import em_steps

        tosses = np.array({literal(tosses(problem, settings)[0])})
        *_, last = em_steps(ThreeCoins(tosses), Coins({settings.pi}, {settings.p}, {settings.q}), {LIMITS})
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
    ),
    tries=(
        Try(
            N_("Li Hang, example 9.1"),
            N_("One M-step gives the book's 0.4064, 0.5368, 0.6432. From 0.5, 0.5, 0.5 it gives 0.5, 0.6, 0.6."),
        ),
    ),
    scene=scene,
    code=code,
    paper=Try("", "", data=DataChoice("paper-tosses")),
)
