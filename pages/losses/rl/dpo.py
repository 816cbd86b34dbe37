"""DPO approaches RLHF's optimum as the preference pairs grow in number."""

import numpy as np

from byhand.engine.information import Preferred, dpo_steps, tilted
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, INK, MODEL
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, LogScale, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import Expr, frac, ln
from byhand.lab.layouts import ABREAST
from byhand.lab.origins import setting, solved
from byhand.lab.script import arguments, literal

from .. import algorithms
from .answers import ANSWERS, REFERENCE, optimum_line, policy_plot, proxy_reward, reference, reward, script_givens
from .controls import BETA, EXTRA_PAIRS, FLAW, SEED, holding_extra, stops

PAIRS = LogScale("pairs", N_("Preference pairs"), 100_000.0, 10, 1_000_000, clears=(EXTRA_PAIRS.name,))


def sizes(settings: Settings) -> list[int]:
    return sorted({round(size) for size in stops(PAIRS, settings.pairs, settings.extra_pairs)})


def scene(problem: Problem, settings: Settings) -> Scene:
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
        logs = [ln(frac(_fitted(fit, k), reference(k))) for k in (a, b)]
        names = {"a": _(ANSWERS[a]), "b": _(ANSWERS[b])}
        lines = [
            Worked(
                _("The reward gap that DPO implies, {a} over {b}", **names),
                r"\beta\left(\ln\frac{\pi(a)}{\pi_{ref}(a)} - \ln\frac{\pi(b)}{\pi_{ref}(b)}\right)",
                setting("beta", beta) * (logs[0] - logs[1]),
                fit.implied_reward[a] - fit.implied_reward[b],
                ask=True,
                marks=[f"policy {a}", f"policy {b}"],
            ),
            Worked(
                _("The gap behind the preferences"),
                "r(a) - r(b)",
                reward(settings, a) - reward(settings, b),
                proxy[a] - proxy[b],
            ),
            optimum_line(settings, beta, optimum, a),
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
        return Frame([policy_plot(ticks, fit.policy, "DPO", optimum), plot], caption, lines)

    notes = [
        _("Pairs are drawn from the reference policy. Answer a beats b with probability 1 / (1 + exp(r(b) − r(a))).")
    ]
    holding = holding_extra(EXTRA_PAIRS.name, PAIRS, settings.pairs)
    return Scene.sweeping(
        "pairs", counts, round(settings.pairs), frame, first=0, holding=holding, layout=ABREAST, notes=notes
    )


def _fitted(fit: Preferred, k: int) -> Expr:
    template = N_("The probability of “{answer}” where Newton's method stopped, on DPO's loss over {n} pairs.")
    return solved(fit.policy[k], lambda: _(template, answer=_(ANSWERS[k]), n=fit.pairs), marks=[f"policy {k}"])


def code(problem: Problem, settings: Settings) -> str:
    seed = arguments(settings, "random_state")
    return f"""
        from byhand.engine.information import dpo_steps, tilted

        {script_givens(settings)}
        fits = dpo_steps(reference, reward, {arguments(settings, "beta")}, pairs={literal(sizes(settings))}, {seed})
        policy = next(fit.policy for fit in fits if fit.pairs == {round(settings.pairs)})
        result = {{"dpo": policy, "optimum": tilted(reference, reward, {arguments(settings, "beta")})}}
        print(result)
    """


VIEW = View(
    id="dpo",
    title=N_("DPO"),
    question=N_("Can preference pairs alone lead to the policy that RLHF aims at?"),
    needs=None,
    default_data=None,
    controls=(BETA, PAIRS, FLAW, SEED, EXTRA_PAIRS),
    tries=(
        Try(
            N_("Only ten pairs"),
            N_("DPO trusts ten pairs completely, and lands far from π*. Play the steps to add more."),
            {"pairs": 10.0},
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.DPO,
    explanation=N_(
        "Yes, given enough of them. RLHF's optimum ties the reward to the policy: $r = \\beta \\ln(\\pi/\\pi_{ref})$ "
        "plus a constant for each prompt. **DPO** (direct preference optimisation) puts this into the "
        "**Bradley–Terry** model of preferences, where the constant cancels. What is left is a logistic loss on pairs, "
        "with no separate reward model and no sampling from the policy.\n\n"
        "The KL penalty is still there, as $\\beta$ and $\\pi_{ref}$. With few pairs DPO overfits: if an answer never "
        "loses, the loss has no minimum. It also inherits any flaw in the preferences."
    ),
)
