"""KL as the leash on a policy, from policy gradient to RLHF and DPO."""

from byhand.i18n import N_
from byhand.lab import Choice, Count, LogScale, Number, Problem, Scene, Settings, Try
from byhand.lab.script import arguments, literal
from byhand.lab.undivided import undivided

from .rl_preferences import BETA, PAIRS, REFERENCE, TRUE_REWARD, betas, dpo_scene, proxy_reward, rlhf_scene, sizes
from .rl_updates import BANDIT, entropy_scene, rules, training, updates_scene

SCENES = {"entropy": entropy_scene, "updates": updates_scene, "rlhf": rlhf_scene, "dpo": dpo_scene}
UPDATES = {"mode": "updates"}


def scene(problem: Problem, settings: Settings) -> Scene:
    return SCENES[settings.mode](settings)


def code(problem: Problem, settings: Settings) -> str:
    seed = arguments(settings, "random_state")
    if settings.mode == "entropy":
        return f"""
            from byhand.engine.information import TRPO, Bandit

            bandit = {BANDIT!r}
            steps = bandit.steps(TRPO({arguments(settings, "max_kl")}), **{training(settings)!r})
            result = np.array([(step.old_entropy[0], step.cross_entropy[0], step.kl[0]) for step in steps])
            print(result)  # entropy, cross-entropy and KL of each update
        """
    if settings.mode == "updates":
        return f"""
            from byhand.engine.information import PPO, TRPO, Bandit, KLPenalty, PolicyGradient

            bandit, result = {BANDIT!r}, {{}}
            for rule in {rules(settings)!r}:
                *_, last = bandit.steps(rule, **{training(settings)!r})
                result[type(rule).__name__] = last.reward
            print(result)  # the expected reward at the end of each run
        """
    given = f"reference, reward = {literal(REFERENCE)}, {literal(proxy_reward(settings))}"
    if settings.mode == "rlhf":
        return f"""
            from byhand.engine.information import train_rlhf

            {given}
            betas = {literal(betas(settings))}
            policy = train_rlhf(reference, reward, betas, {seed})[betas.index({literal(settings.beta)})]
            result = {{"proxy": policy @ reward, "true": policy @ {literal(TRUE_REWARD)}}}
            print(result)
        """
    return f"""
        from byhand.engine.information import dpo_steps, tilted

        {given}
        fits = dpo_steps(reference, reward, {arguments(settings, "beta")}, pairs={literal(sizes(settings))}, {seed})
        policy = next(fit.policy for fit in fits if fit.pairs == {round(settings.pairs)})
        result = {{"dpo": policy, "optimum": tilted(reference, reward, {arguments(settings, "beta")})}}
        print(result)
    """


LAB = undivided(
    id="rl",
    order=5,
    title=N_("RL"),
    question=N_("Why does reinforcement learning keep its policy on a KL leash?"),
    needs=None,
    default_data=None,
    controls=(
        Choice(
            "mode",
            N_("What to look at"),
            "updates",
            {
                "entropy": N_("Why KL and not cross-entropy"),
                "updates": N_("Big steps, TRPO and PPO"),
                "rlhf": N_("RLHF with a flawed reward"),
                "dpo": N_("DPO from preference pairs"),
            },
        ),
        LogScale("learning_rate", N_("η, the step size"), 50.0, 0.5, 100, when=UPDATES),
        LogScale("penalty", N_("β, the price of KL"), 2.0, 0.1, 10, when=UPDATES, advanced=True),
        LogScale("max_kl", N_("δ, TRPO's limit on KL"), 0.02, 0.001, 0.5, when={"mode": ("entropy", "updates")}),
        Number("clip_range", N_("ε, PPO's clip range"), 0.2, 0.05, 0.9, 0.05, when=UPDATES, advanced=True),
        BETA,
        PAIRS,
        Number("flaw", N_("How much the reward overrates flattery"), 4.0, 0, 6, 0.5, when={"mode": ("rlhf", "dpo")}),
        Count("random_state", N_("Seed of the samples"), 0, 0, 99),
    ),
    tries=(
        Try(
            N_("Take small steps"),
            N_("With a small step no run collapses, even with the plain gradient."),
            {"learning_rate": 1.0},
        ),
        Try(
            N_("Let go of the leash"),
            N_("The proxy reward is at its highest, and the true reward is below where it started."),
            {"mode": "rlhf", "beta": 0.05},
        ),
        Try(
            N_("An honest reward model"),
            N_("With no flaw to exploit, the true reward keeps rising as β falls."),
            {"mode": "rlhf", "beta": 0.05, "flaw": 0.0},
        ),
        Try(
            N_("Only ten pairs"),
            N_("DPO trusts ten pairs completely, and lands far from π*. Play the steps to add more."),
            {"mode": "dpo", "pairs": 10.0},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "A **policy** learns from its own samples. If one lucky batch makes it drop the best arm, it hardly ever tries "
        "that arm again, so its steps must be kept short.\n\n"
        "KL measures a step. Cross-entropy adds the old policy's entropy, which changes as training goes on, so no "
        "fixed limit on it would mean the same twice. A **KL penalty** charges for KL, **TRPO** caps it, and **PPO** "
        "stops rewarding a probability ratio that has left $1 \\pm \\epsilon$.\n\n"
        "**RLHF** maximises a learned reward less $\\beta$ times the KL to a reference policy. A small $\\beta$ lets "
        "the policy find the reward model's mistakes. **DPO** reaches the same optimum from preference pairs alone, "
        "and inherits any flaw in those preferences."
    ),
    derivation=N_(
        "Let $\\pi^* = \\pi_{ref}\\,e^{r/\\beta}/Z$, where $Z$ makes it sum to 1. Then\n\n"
        "$$\\sum \\pi\\, r - \\beta\\,\\mathrm{KL}(\\pi\\|\\pi_{ref}) "
        "= \\beta \\ln Z - \\beta\\,\\mathrm{KL}(\\pi\\|\\pi^*),$$\n\n"
        "which is largest at $\\pi = \\pi^*$. Solving for the reward gives "
        "$r = \\beta \\ln(\\pi^*/\\pi_{ref}) + \\beta \\ln Z$.\n\n"
        "If $a$ is preferred to $b$ with probability $\\sigma(r(a) - r(b))$, then $Z$ cancels, and the negative "
        "log-likelihood of that preference is DPO's loss:\n\n"
        "$$-\\ln \\sigma\\Big(\\beta \\ln\\frac{\\pi(a)}{\\pi_{ref}(a)} "
        "- \\beta \\ln\\frac{\\pi(b)}{\\pi_{ref}(b)}\\Big).$$\n\n"
        "On the bandit, the plain gradient takes one step of size $\\eta$. The penalty and PPO take ten of size "
        "$\\eta/10$ on the same batch, the penalty's capped at $2/\\beta$. TRPO finds its own step size. Within one "
        "update $\\pi_{old}$ is fixed, so KL and cross-entropy have the same gradient; it is their values that differ."
    ),
    symbols={
        "\\pi,\\ \\pi_{old},\\ \\pi_{ref}": N_("the policy now, before this update, and before all training"),
        "\\pi^*": N_("the policy that maximises reward less β times KL"),
        "r,\\ r_{true}": N_("the reward that the reward model gives an answer, and the answer's real worth"),
        "\\eta": N_("the step size"),
        "A": N_("a pull's advantage: its reward less the batch's mean"),
        "g": N_("the batch's gradient for one arm's logit"),
        "\\rho": N_("the new probability of a pulled arm over the old one"),
        "\\beta": N_("the price of one nat of KL"),
        "\\delta,\\ \\epsilon": N_("TRPO's limit on KL, and PPO's limit on the ratio"),
        "\\sigma": N_("the logistic function"),
    },
    related=("losses/kl", "losses/codes", "svm/logistic"),
)
