"""KL divergence has a direction, and is not a distance."""

from byhand.figures.losses.densities import REACH
from byhand.i18n import N_
from byhand.lab import Choice, Number, Problem, Scene, Settings, Try
from byhand.lab.script import literal
from byhand.lab.undivided import undivided

from .kl_fit import fit_scene, gradient_scene, positive_scene, target
from .kl_triangle import triangle_scene

SCENES = {"fit": fit_scene, "positive": positive_scene, "triangle": triangle_scene, "gradient": gradient_scene}
GAUSSIANS = {"mode": ("fit", "positive", "gradient")}
COINS = {"mode": "triangle"}


def scene(problem: Problem, settings: Settings) -> Scene:
    return SCENES[settings.mode](settings)


def code(problem: Problem, settings: Settings) -> str:
    if settings.mode == "triangle":
        return f"""
        from scipy.stats import entropy

        P, Q, R = ([heads, 1 - heads] for heads in {literal([settings.p, settings.q, settings.r])})
        result = {{"direct": entropy(P, R), "detour": entropy(P, Q) + entropy(Q, R)}}
        print(result)
        """
    P, start = target(settings), f"{literal(settings.mean)}, {literal(settings.sd)}"
    answers = {
        "fit": f"{{way: descend(loss, {start}) for way, loss in (('forward', forward), ('reverse', reverse))}}",
        "positive": f"{{'forward': forward({start}), 'reverse': reverse({start})}}",
        "gradient": f"{{'cross_entropy': slope(cross_entropy, {start}), 'kl': slope(forward, {start})}}",
    }
    return f"""
        from scipy.integrate import trapezoid
        from scipy.optimize import minimize
        from scipy.special import logsumexp
        from scipy.stats import norm

        x = np.linspace(-50, 50, 5001)
        log_p = logsumexp(norm.logpdf(x[:, None], {literal(P.means)}), b={literal(P.weights)}, axis=1)
        kl = lambda log_a, log_b: trapezoid(np.exp(log_a) * (log_a - log_b), x)
        forward = lambda mean, sd: kl(log_p, norm.logpdf(x, mean, sd))
        reverse = lambda mean, sd: kl(norm.logpdf(x, mean, sd), log_p)
        cross_entropy = lambda mean, sd: -trapezoid(np.exp(log_p) * norm.logpdf(x, mean, sd), x)
        slope = lambda loss, mean, sd: (loss(mean + 1e-4, sd) - loss(mean - 1e-4, sd)) / 2e-4
        # Near the border between two minima, another optimiser than the lab's may end in the other one.
        descend = lambda loss, *start: minimize(lambda q: loss(*q), start, method="Nelder-Mead", tol=1e-6).x
        result = {answers[settings.mode]}
        print(result)
    """


LAB = undivided(
    id="kl",
    order=4,
    title=N_("KL"),
    question=N_("Why does it matter which way round you write a KL divergence?"),
    needs=None,
    default_data=None,
    controls=(
        Choice(
            "mode",
            N_("What to look at"),
            "fit",
            {
                "fit": N_("Forward against reverse"),
                "positive": N_("KL is never negative"),
                "triangle": N_("KL is not a distance"),
                "gradient": N_("Cross-entropy has the same gradient"),
            },
        ),
        Number("separation", N_("Distance between P's peaks"), 7.0, 0, 10, 0.5, when=GAUSSIANS),
        Number("weight", N_("Weight of the left peak"), 0.5, 0.05, 0.95, 0.05, when=GAUSSIANS, advanced=True),
        Number("mean", N_("μ, the mean of Q"), 2.0, -REACH, REACH, 0.1, when=GAUSSIANS),
        Number("sd", N_("σ, the width of Q"), 1.5, 0.5, 5, 0.1, when=GAUSSIANS),
        Number("p", N_("P's chance of heads"), 0.1, 0.01, 0.99, when=COINS),
        Number("q", N_("Q's chance of heads"), 0.5, 0.01, 0.99, when=COINS),
        Number("r", N_("R's chance of heads"), 0.9, 0.01, 0.99, when=COINS),
    ),
    tries=(
        Try(
            N_("Start on the left"),
            N_("Reverse KL now picks the left peak. Forward KL ends where it did before, across both."),
            {"mean": -2.0},
        ),
        Try(
            N_("Start in the middle"),
            N_("Reverse KL is stuck across both peaks, in a local minimum that is worse than picking one."),
            {"mean": 0.0},
        ),
        Try(
            N_("Bring the peaks close"),
            N_("With no deep valley to avoid, both directions cover both peaks."),
            {"separation": 3.0},
        ),
        Try(
            N_("A shorter detour"),
            N_("Going from P to R by way of Q costs half as much as going straight."),
            {"mode": "triangle"},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "KL averages a log ratio over its **first** argument, so it only looks where that distribution has mass.\n\n"
        "**Forward KL**, $\\mathrm{KL}(P\\|Q)$, is large wherever $P$ has mass and $Q$ has little. So $Q$ spreads to "
        "cover everything, and ends with the mean and variance of $P$. Maximum likelihood works this way.\n\n"
        "**Reverse KL**, $\\mathrm{KL}(Q\\|P)$, is large wherever $Q$ has mass and $P$ has little. If the peaks are "
        "well apart and $Q$ starts near one, it keeps to that one and ignores the other. Variational inference and "
        "RLHF work this way.\n\n"
        "KL is never negative, but it is no distance: it is not symmetric, and it breaks the **triangle "
        "inequality**.\n\n"
        "While $P$ is fixed, cross-entropy is forward KL plus a constant, so training on either takes the same steps."
    ),
    derivation=N_(
        "Since $\\ln t \\le t - 1$, with $t = q/p$,\n\n"
        "$$p \\ln\\frac{p}{q} \\ge p - q \\quad\\Rightarrow\\quad "
        "\\mathrm{KL}(P\\|Q) \\ge \\int p\\,dx - \\int q\\,dx = 0.$$\n\n"
        "For $Q = N(\\mu, \\sigma^2)$, and $P$ with mean $m$ and variance $v$,\n\n"
        "$$\\mathrm{KL}(P\\|Q) = \\underbrace{\\ln \\sigma\\sqrt{2\\pi} + \\frac{v + (m - \\mu)^2}{2\\sigma^2}}"
        "_{H(P, Q)} - H(P).$$\n\n"
        "$H(P)$ has no $\\mu$ or $\\sigma$ in it, so both losses have the same gradient, and the minimum is at "
        "$\\mu = m$, $\\sigma^2 = v$.\n\n"
        "Reverse KL has no closed form here, and is integrated numerically. Both fits follow the natural gradient, "
        "which measures a step by how much it changes $Q$:\n\n"
        "$$\\mu \\leftarrow \\mu - \\eta\\,\\sigma^2 g_\\mu, \\qquad "
        "\\ln\\sigma \\leftarrow \\ln\\sigma - \\tfrac{\\eta}{2} g_\\sigma.$$"
    ),
    symbols={
        "p,\\ q": N_("the densities of P and Q; for coins, their chances of heads"),
        "\\mu,\\ \\sigma": N_("the mean and standard deviation of Q"),
        "g_\\mu,\\ g_\\sigma": N_("the derivatives of KL by μ and by ln σ"),
        "\\eta": N_("the step size, cut back where a step would be too long"),
    },
    related=("losses/codes", "losses/rl", "regression/likelihood", "clustering/mixture"),
)
