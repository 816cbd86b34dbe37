"""The five kinds of answer over which RLHF and DPO tune a policy, and their rewards."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREY, INK, MODEL, faded
from byhand.i18n import N_, _
from byhand.lab import Settings, Worked
from byhand.lab.arithmetic import Expr, exp, frac, operand, total
from byhand.lab.origins import Origin, setting
from byhand.lab.script import literal

ANSWERS = (N_("evasive"), N_("terse"), N_("helpful"), N_("thorough"), N_("flattering"))
REFERENCE = np.array([0.25, 0.35, 0.25, 0.13, 0.02])
TRUE_REWARD = np.array([0.0, 1.0, 2.0, 2.5, -0.5])


def proxy_reward(settings: Settings) -> Floats:
    """The reward model is right about every answer but the last."""
    return np.append(TRUE_REWARD[:-1], TRUE_REWARD[-1] + settings.flaw)


def reference(k: int) -> Expr:
    return _given(
        REFERENCE[k],
        N_("The reference policy's probability of “{answer}”, which this example makes up."),
        k,
        "reference",
    )


def true_reward(k: int) -> Expr:
    return _given(TRUE_REWARD[k], N_("The true reward of “{answer}”, which this example makes up."), k, "policy")


def reward(settings: Settings, k: int) -> Expr:
    """As the reward model gives it."""
    if k < len(ANSWERS) - 1:
        return true_reward(k)
    label, numbers = (
        _("Proxy reward of “{answer}”", answer=_(ANSWERS[k])),
        true_reward(k) + setting("flaw", settings.flaw),
    )
    return Worked(label, "r", numbers, proxy_reward(settings)[k], marks=[f"policy {k}"]).ref


def optimum_line(settings: Settings, beta: float, optimum: Floats, k: int) -> Worked:
    def tilted(a: int) -> Expr:
        return reference(a) * exp(frac(reward(settings, a), setting("beta", beta)))

    def normaliser() -> Worked:
        numbers = total(map(tilted, range(len(ANSWERS))))
        return Worked(_("The sum over all answers"), r"Z = \sum \pi_{ref}\, e^{r/\beta}", numbers, whole)

    whole = float(REFERENCE @ np.exp(proxy_reward(settings) / beta))
    label, numbers = (
        _("The best policy for this β, at “{answer}”", answer=_(ANSWERS[k])),
        tilted(k) / operand(whole, normaliser),
    )
    return Worked(label, r"\pi^* = \pi_{ref}\, e^{r/\beta} / Z", numbers, optimum[k], marks=[f"optimum {k}"])


def _given(value: float, template: str, k: int, bar: str) -> Expr:
    """A cell of the lab's own small table."""
    return operand(value, lambda: Origin("cell", _(template, answer=_(ANSWERS[k])), marks=[f"{bar} {k}"]))


def policy_plot(ticks: list[str], policy: Floats, name: str, optimum: Floats) -> Plot:
    at = np.arange(len(policy))
    plot = Plot(_("The policy"), Axis(range=(-0.55, len(at) - 0.45), ticks=ticks), Axis(_("probability"), (0, 1.03)))
    plot.layout["xaxis"]["tickangle"] = 0
    plot.bars(
        at - 0.19, REFERENCE, faded(GREY, 0.7), _("reference policy"), width=0.36, marks=[f"reference {k}" for k in at]
    )
    plot.bars(at + 0.19, policy, MODEL, name, width=0.36, marks=[f"policy {k}" for k in at])
    plot.mark([f"optimum {k}" for k in at], at + 0.19, optimum)
    plot.lines(at[:, None] + [-0.03, 0.41], optimum[:, None], INK, _("optimum π*"), width=3)
    return plot


def script_givens(settings: Settings) -> str:
    return f"reference, reward = {literal(REFERENCE)}, {literal(proxy_reward(settings))}"
