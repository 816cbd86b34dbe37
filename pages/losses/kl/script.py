"""The same integrals by SciPy, for the views of Q against a two-peaked P."""

from byhand.lab import Settings
from byhand.lab.script import literal

from .gaussians import target


def q_arguments(settings: Settings) -> str:
    return f"{literal(settings.mean)}, {literal(settings.sd)}"


def integrals_script(settings: Settings, answer: str) -> str:
    """`answer` is an expression in the script's functions."""
    P = target(settings)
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
        result = {answer}
        print(result)
    """
