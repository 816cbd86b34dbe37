"""KL as the leash on a policy, from policy gradient to RLHF and DPO."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import clip, dpo, entropy, rlhf, updates

LAB = Lab(
    id="rl",
    order=5,
    title=N_("KL in RL"),
    question=N_("Why does reinforcement learning keep its policy on a KL leash?"),
    views=(entropy.VIEW, updates.VIEW, clip.VIEW, rlhf.VIEW, dpo.VIEW),
    opens_on=updates.VIEW,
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
        "\\rho,\\ \\bar\\rho": N_("the new probability of a pulled arm over the old one, and that ratio clipped"),
        "\\beta": N_("the price of one nat of KL"),
        "\\delta,\\ \\epsilon": N_("TRPO's limit on KL, and PPO's limit on the ratio"),
        "\\sigma": N_("the logistic function"),
    },
    related=("losses/kl", "losses/codes", "svm/logistic"),
)
