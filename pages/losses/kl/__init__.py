"""KL divergence has a direction, and is not a distance."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import fit, gradient, positive, triangle

LAB = Lab(
    id="kl",
    order=4,
    title=N_("KL divergence"),
    question=N_("Why does it matter which way round you write a KL divergence?"),
    views=(fit.VIEW, positive.VIEW, triangle.VIEW, gradient.VIEW),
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
        "w,\\ d": N_("the weight of P's left peak, and the distance between its peaks, each of which has σ = 1"),
        "g_\\mu,\\ g_\\sigma": N_("the derivatives of KL by μ and by ln σ"),
        "\\eta": N_("the step size, cut back where a step would be too long"),
    },
    related=("losses/codes", "losses/rl", "regression/likelihood", "clustering/mixture"),
)
