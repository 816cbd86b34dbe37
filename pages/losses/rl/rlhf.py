"""RLHF against a flawed reward model, as the pull back to the reference policy weakens."""

import numpy as np

from byhand.engine.information import kl_divergence, tilted, train_rlhf
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREEN, INK, MUTED, ORANGE
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import Expr, total
from byhand.lab.origins import solved
from byhand.lab.script import arguments, literal

from .answers import (
    ANSWERS,
    REFERENCE,
    TRUE_REWARD,
    optimum_line,
    policy_plot,
    proxy_reward,
    reward,
    script_givens,
    true_reward,
)
from .controls import BETA, EXTRA_BETA, FLAW, SEED, holding_extra, stops

_BETWEEN = (0.07, 0.15, 0.3, 0.4, 0.7, 1.5, 3.0)


def betas(settings: Settings) -> list[float]:
    return sorted({*stops(BETA, settings.beta, settings.extra_beta), *_BETWEEN}, reverse=True)


def scene(problem: Problem, settings: Settings) -> Scene:
    proxy, sweep = proxy_reward(settings), betas(settings)
    policies = train_rlhf(REFERENCE, proxy, sweep, random_state=settings.random_state)
    optima, claimed, earned = tilted(REFERENCE, proxy, sweep), policies @ proxy, policies @ TRUE_REWARD
    x_axis = Axis(
        _("β: the leash gets looser to the right"), (26, 0.04), log=True, ticks={b: fmt(b) for b in BETA.ladder(1)}
    )
    y_axis = Axis.over(_("mean reward"), claimed, earned, pad=0.1)

    def frame(step: int) -> Frame:
        beta, policy = sweep[step], policies[step]
        plot = Plot(_("Reward hacking"), x_axis, y_axis)
        plot.hline(float(REFERENCE @ TRUE_REWARD), MUTED, _("before training"))
        plot.line(sweep, claimed, ORANGE, _("proxy reward"), width=3.5)
        plot.line(sweep, earned, GREEN, _("true reward"), width=3.5)
        plot.vline(beta, INK, width=1, dash="dot")
        plot.markers([beta, beta], [claimed[step], earned[step]], [ORANGE, GREEN], size=13)
        plot.mark(["proxy", "true"], beta, [claimed[step], earned[step]])
        trained = [_trained(policy[k], k, beta) for k in range(len(policy))]
        by_proxy = total(share * reward(settings, k) for k, share in enumerate(trained))
        by_truth = total(share * true_reward(k) for k, share in enumerate(trained))
        lines = [
            optimum_line(settings, beta, optima[step], len(proxy) - 1),
            Worked(_("Proxy reward"), r"\sum \pi\, r", by_proxy, claimed[step], marks=["proxy"]),
            Worked(_("True reward"), r"\sum \pi\, r_{true}", by_truth, earned[step], ask=True, marks=["true"]),
        ]
        caption = _(
            "At β = {beta}, {kl} nats from the reference, the policy scores {proxy} and is worth {true}.",
            beta=beta,
            kl=kl_divergence(policy, REFERENCE, np.e),
            proxy=claimed[step],
            true=earned[step],
        )
        ticks = [
            _("{answer}\nproxy {r}\ntrue {true}", answer=_(name), r=r, true=true)
            for name, r, true in zip(ANSWERS, proxy, TRUE_REWARD, strict=True)
        ]
        return Frame([plot, policy_plot(ticks, policy, _("trained by RL"), optima[step])], caption, lines)

    notes = [_("The answers and their rewards are made up. Each β is trained on the policy's own samples.")]
    holding = {} if settings.beta in _BETWEEN else holding_extra(EXTRA_BETA.name, BETA, settings.beta)
    return Scene.sweeping("beta", sweep, settings.beta, frame, first=0, holding=holding, notes=notes)


def _trained(probability: float, k: int, beta: float) -> Expr:
    template = N_(
        "The probability of “{answer}” after the last update of the natural policy gradient, with β = {beta}."
    )
    return solved(probability, lambda: _(template, answer=_(ANSWERS[k]), beta=beta), marks=[f"policy {k}"])


def code(problem: Problem, settings: Settings) -> str:
    seed = arguments(settings, "random_state")
    return f"""
        from byhand.engine.information import train_rlhf

        {script_givens(settings)}
        betas = {literal(betas(settings))}
        policy = train_rlhf(reference, reward, betas, {seed})[betas.index({literal(settings.beta)})]
        result = {{"proxy": policy @ reward, "true": policy @ {literal(TRUE_REWARD)}}}
        print(result)
    """


VIEW = View(
    id="rlhf",
    title=N_("RLHF"),
    question=N_("How does the KL penalty keep a policy from exploiting a flawed reward model?"),
    needs=None,
    default_data=None,
    controls=(BETA, FLAW, SEED, EXTRA_BETA),
    tries=(
        Try(
            N_("Let go of the leash"),
            N_("The proxy reward is at its highest, and the true reward is below where it started."),
            {"beta": 0.05},
        ),
        Try(
            N_("An honest reward model"),
            N_("With no flaw to exploit, the true reward keeps rising as β falls."),
            {"beta": 0.05, "flaw": 0.0},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "It makes the policy pay for leaving the **reference policy**, near which the reward model can be trusted. "
        "**RLHF** maximises the learned reward less $\\beta\\,\\mathrm{KL}(\\pi\\|\\pi_{ref})$, and the optimum is "
        "$\\pi^* \\propto \\pi_{ref}\\,e^{r/\\beta}$. So an answer that the reference seldom gives needs a large "
        "reward to become common.\n\n"
        "As $\\beta$ falls, the true reward first rises. Then the policy finds the answer that the reward model "
        "overrates: the proxy reward keeps climbing while the true reward drops. That is **reward hacking**. The "
        "penalty limits it, and does not mend the reward model."
    ),
)
