"""The parts of the RL lab that tune a policy over five kinds of answer: RLHF, and DPO."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.information import dpo_steps, kl_divergence, tilted, train_rlhf
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREEN, GREY, INK, MODEL, MUTED, ORANGE, faded
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, LogScale, Scene, Settings, Worked
from byhand.lab.arithmetic import Expr, exp, frac, ln, num, total

ANSWERS = (N_("evasive"), N_("terse"), N_("helpful"), N_("thorough"), N_("flattering"))
REFERENCE = np.array([0.25, 0.35, 0.25, 0.13, 0.02])
TRUE_REWARD = np.array([0.0, 1.0, 2.0, 2.5, -0.5])

BETA = LogScale("beta", N_("β, the pull back to the reference policy"), 0.5, 0.05, 20, when={"mode": ("rlhf", "dpo")})
PAIRS = LogScale("pairs", N_("Preference pairs"), 100_000.0, 10, 1_000_000, when={"mode": "dpo"})


def proxy_reward(settings: Settings) -> Floats:
    """The reward model is right about every answer but the last."""
    return np.append(TRUE_REWARD[:-1], TRUE_REWARD[-1] + settings.flaw)


def betas(settings: Settings) -> list[float]:
    between = (0.07, 0.15, 0.3, 0.4, 0.7, 1.5, 3.0)
    return sorted({*BETA.ladder(settings.beta), *between}, reverse=True)


def sizes(settings: Settings) -> list[int]:
    return sorted({round(size) for size in PAIRS.ladder(settings.pairs)})


def rlhf_scene(settings: Settings) -> Scene:
    proxy, sweep = proxy_reward(settings), betas(settings)
    policies = train_rlhf(REFERENCE, proxy, sweep, random_state=settings.random_state)
    optima, claimed, earned = tilted(REFERENCE, proxy, sweep), policies @ proxy, policies @ TRUE_REWARD
    x_axis = Axis(
        _("β: the leash gets looser to the right"), (26, 0.04), log=True, ticks={b: fmt(b) for b in BETA.ladder(1)}
    )
    y_axis = Axis.over(_("mean reward"), claimed, earned, pad=0.1)

    def frame(step: int) -> Frame:
        beta, policy = sweep[step], policies[step]
        plot = Plot(_("Rewards"), x_axis, y_axis)
        plot.hline(float(REFERENCE @ TRUE_REWARD), MUTED, _("true, before training"))
        plot.line(sweep, claimed, ORANGE, _("proxy reward"), width=3.5)
        plot.line(sweep, earned, GREEN, _("true reward"), width=3.5)
        plot.vline(beta, INK, width=1, dash="dot")
        plot.markers([beta, beta], [claimed[step], earned[step]], [ORANGE, GREEN], size=13)
        lines = [
            _optimum(proxy, beta, optima[step], len(proxy) - 1),
            Worked(_("Proxy reward"), r"\sum \pi\, r", total(map(_times, policy, proxy)), claimed[step]),
            Worked(
                _("True reward"),
                r"\sum \pi\, r_{true}",
                total(map(_times, policy, TRUE_REWARD)),
                earned[step],
                ask=True,
            ),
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
        return Frame([plot, _policy_plot(ticks, policy, _("trained by RL"), optima[step])], caption, lines)

    notes = [_("The answers and their rewards are made up. Each β is trained on the policy's own samples.")]
    return Scene(
        range(len(sweep)), frame, start=sweep.index(settings.beta), sweeps="beta", layout="ab/ab/ab/ww", notes=notes
    )


def dpo_scene(settings: Settings) -> Scene:
    proxy, beta, counts = proxy_reward(settings), settings.beta, sizes(settings)
    fits = list(dpo_steps(REFERENCE, proxy, beta, counts, settings.random_state))
    optimum, gaps = tilted(REFERENCE, proxy, beta), np.array([fit.distance for fit in fits])
    axes = (
        Axis.over(_("preference pairs"), counts, log=True),
        Axis(_("probability in the wrong place"), (0, 1.08 * gaps.max() or 1)),
    )

    def frame(step: int) -> Frame:
        fit = fits[step]
        plot = Plot(_("How far DPO is from π*"), *axes)
        plot.line(counts, gaps, MODEL, width=3)
        unsettled = [not other.converged for other in fits]
        if any(unsettled):
            plot.markers(
                np.array(counts)[unsettled], gaps[unsettled], ERROR, _("loss has no minimum"), symbol="x", size=11
            )
        plot.markers(fit.pairs, fit.distance, INK, symbol="circle-open", size=16)
        a, b = 2, 1  # the two answers that are most often compared
        logs = [ln(frac(fit.policy[k], REFERENCE[k])) for k in (a, b)]
        names = {"a": _(ANSWERS[a]), "b": _(ANSWERS[b])}
        lines = [
            Worked(
                _("The reward gap that DPO implies, {a} over {b}", **names),
                r"\beta\left(\ln\frac{\pi(a)}{\pi_{ref}(a)} - \ln\frac{\pi(b)}{\pi_{ref}(b)}\right)",
                beta * (logs[0] - logs[1]),
                fit.implied_reward[a] - fit.implied_reward[b],
                ask=True,
            ),
            Worked(_("The gap behind the preferences"), "r(a) - r(b)", num(proxy[a]) - proxy[b], proxy[a] - proxy[b]),
            _optimum(proxy, beta, optimum, a),
        ]
        if fit.converged:
            caption = _(
                "From {n} pairs alone, DPO is within {gap:.1%} of π*, the policy that RLHF aims at.",
                n=fit.pairs,
                gap=fit.distance,
            )
        else:
            caption = _(
                "In {n} pairs some answers never lose to the rest, so the loss has no minimum: the fit is cut short.",
                n=fit.pairs,
            )
        ticks = [f"{_(name)}\nr = {fmt(r)}" for name, r in zip(ANSWERS, proxy, strict=True)]
        return Frame([_policy_plot(ticks, fit.policy, "DPO", optimum), plot], caption, lines)

    notes = [
        _("Pairs are drawn from the reference policy. Answer a beats b with probability 1 / (1 + exp(r(b) − r(a))).")
    ]
    start = counts.index(round(settings.pairs))
    return Scene(range(len(counts)), frame, start=start, sweeps="pairs", layout="aaabb/aaabb/aaabb/wwwww", notes=notes)


def _times(probability: float, reward: float) -> Expr:
    return num(probability) * reward


def _optimum(reward: Floats, beta: float, optimum: Floats, k: int) -> Worked:
    whole = float(REFERENCE @ np.exp(reward / beta))
    numbers = REFERENCE[k] * exp(frac(reward[k], beta)) / whole
    label = _("The best policy for this β, at “{answer}”", answer=_(ANSWERS[k]))
    return Worked(label, r"\pi^* = \pi_{ref}\, e^{r/\beta} / Z", numbers, optimum[k])


def _policy_plot(ticks: list[str], policy: Floats, name: str, optimum: Floats) -> Plot:
    at = np.arange(len(policy))
    plot = Plot(_("The policy"), Axis(range=(-0.55, len(at) - 0.45), ticks=ticks), Axis(_("probability"), (0, 1.03)))
    plot.layout["xaxis"]["tickangle"] = 0
    plot.bars(at - 0.19, REFERENCE, faded(GREY, 0.7), _("reference policy"), width=0.36)
    plot.bars(at + 0.19, policy, MODEL, name, width=0.36)
    plot.lines(at[:, None] + [-0.03, 0.41], optimum[:, None], INK, "π*", width=3)
    return plot
