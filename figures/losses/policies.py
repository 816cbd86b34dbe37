"""A policy on a bandit's arms, before and after one update, and how many runs fare."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.information import Update
from byhand.i18n import _, fmt

from ..plot import Axis, Plot
from ..theme import FAINT, GREEN, GREY, INK, MUTED, faded

_STOREY = 1.8  # a row of bars is 1 high, with its heading above and its pulls below
_BAR = 0.34


@dataclass(frozen=True, eq=False)
class Learner:
    name: str
    color: str
    outcome: str  # how its runs end
    mark: str
    update: Update  # of the one run that is followed
    rewards: Floats  # (1 + updates, runs)


def arms_plot(title: str, learners: Sequence[Learner], arms: str, means: Sequence[float]) -> Plot:
    """A row of bars for each learner. Under each arm is what the batch made of it."""
    at, top = np.arange(len(arms)), _STOREY * (len(learners) - 1) + 1.5
    ticks = [_("arm {arm}\npays {mean}", arm=arm, mean=mean) for arm, mean in zip(arms, means, strict=True)]
    plot = Plot(title, Axis(range=(-0.5, len(arms) - 0.5), ticks=ticks), Axis(range=(-0.3, top), hidden=True))
    plot.layout["xaxis"]["tickangle"] = 0
    feet, best = _STOREY * np.arange(len(learners))[::-1], int(np.argmax(means))
    plot.boxes(best - 0.48, best + 0.48, feet - 0.26, feet + 1.2, faded(GREEN, 0.13), _("the best arm"))
    for place, (learner, foot) in enumerate(zip(learners, feet, strict=True)):
        update = learner.update
        old, new = np.exp(update.log_old[0]), update.policy[0]
        name = "" if place else _("before this update")
        plot.bars(at - _BAR / 2, old, faded(GREY, 0.45), name, base=foot, width=_BAR)
        plot.bars(at + _BAR / 2, new, learner.color, base=foot, width=_BAR)
        plot.line([-0.5, len(arms) - 0.5], [foot, foot], MUTED, width=1)
        plot.text(at + _BAR / 2, foot + new, [f"{share:.0%}" for share in new], INK, size=15, position="top center")
        plot.text(at, np.full(len(at), foot - 0.13), [_pulls(update, a) for a in at.tolist()], MUTED, size=12)
        plot.text([-0.48], [foot + 1.37], [learner.name], learner.color, size=17, position="middle right")
        plot.mark_boxes([learner.mark], -0.48, len(arms) - 0.52, foot, foot + 1.2)
    return plot


def runs_plot(learners: Sequence[Learner], followed: int, step: int) -> Plot:
    """Every run from start to end. The one that is followed is drawn bold, as far as this step."""
    count, runs = learners[0].rewards.shape
    steps = np.arange(count)
    x_axis = Axis(_("update number"), (0, count - 0.5))
    plot = Plot(_("All {n} runs", n=runs), x_axis, Axis(_("expected reward"), (0.15, 1.05)))
    plot.vline(step, FAINT, dash="solid")
    for learner in learners:
        plot.lines(steps, learner.rewards.T, learner.color, width=1.2, opacity=0.45)
    for learner in learners:
        own = learner.rewards[: step + 1, followed]
        plot.line(steps[: step + 1], own, learner.color, learner.outcome, width=3.5)
        plot.markers(step, own[-1], learner.color, size=11)
    return plot


def _pulls(update: Update, arm: int) -> str:
    paid = update.payouts[0, update.batch.arms[0] == arm]
    if not len(paid):
        return _("no pulls")
    mean = fmt(round(paid.mean(), 1))
    if len(paid) == 1:
        return _("1 pull: {mean}", mean=mean)
    return _("{n} pulls: {mean}", n=len(paid), mean=mean)
