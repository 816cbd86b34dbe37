"""The five kinds of answer over which RLHF and DPO tune a policy, and their rewards."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREY, INK, MODEL, faded
from byhand.i18n import N_, _
from byhand.lab import Settings, Worked
from byhand.lab.arithmetic import exp, frac
from byhand.lab.script import literal

ANSWERS = (N_("evasive"), N_("terse"), N_("helpful"), N_("thorough"), N_("flattering"))
REFERENCE = np.array([0.25, 0.35, 0.25, 0.13, 0.02])
TRUE_REWARD = np.array([0.0, 1.0, 2.0, 2.5, -0.5])


def proxy_reward(settings: Settings) -> Floats:
    """The reward model is right about every answer but the last."""
    return np.append(TRUE_REWARD[:-1], TRUE_REWARD[-1] + settings.flaw)


def optimum_line(reward: Floats, beta: float, optimum: Floats, k: int) -> Worked:
    whole = float(REFERENCE @ np.exp(reward / beta))
    numbers = REFERENCE[k] * exp(frac(reward[k], beta)) / whole
    label = _("The best policy for this β, at “{answer}”", answer=_(ANSWERS[k]))
    return Worked(label, r"\pi^* = \pi_{ref}\, e^{r/\beta} / Z", numbers, optimum[k])


def policy_plot(ticks: list[str], policy: Floats, name: str, optimum: Floats) -> Plot:
    at = np.arange(len(policy))
    plot = Plot(_("The policy"), Axis(range=(-0.55, len(at) - 0.45), ticks=ticks), Axis(_("probability"), (0, 1.03)))
    plot.layout["xaxis"]["tickangle"] = 0
    plot.bars(at - 0.19, REFERENCE, faded(GREY, 0.7), _("reference policy"), width=0.36)
    plot.bars(at + 0.19, policy, MODEL, name, width=0.36)
    plot.lines(at[:, None] + [-0.03, 0.41], optimum[:, None], INK, "π*", width=3)
    return plot


def script_givens(settings: Settings) -> str:
    return f"reference, reward = {literal(REFERENCE)}, {literal(proxy_reward(settings))}"
