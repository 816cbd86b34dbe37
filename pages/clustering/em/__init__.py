"""EM in general: four models on one loop."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import bound, coins, forward, hmm, missing, mixture, viterbi

LAB = Lab(
    id="em",
    order=4,
    title=N_("EM"),
    question=N_("How can a likelihood be climbed when part of the data is hidden?"),
    views=(bound.VIEW, coins.VIEW, mixture.VIEW, missing.VIEW, hmm.VIEW, forward.VIEW, viterbi.VIEW),
    explanation=N_(
        "When something is hidden, such as which coin was tossed, the likelihood holds a sum inside a logarithm, and "
        "has no simple maximum. **Expectation-maximisation** climbs a simpler curve that lies under it.\n\n"
        "The **E-step** finds the posterior of the hidden variables at the current $\\theta$. That gives a **lower "
        "bound**, $Q + H$, which touches the log-likelihood there. The **M-step** moves $\\theta$ to the top of the "
        "bound. The likelihood rises at least as much, since the gap between them is a **KL divergence**, which was 0 "
        "and cannot be negative. Where EM ends depends on where it starts.\n\n"
        "Only the two steps change from model to model. For a **hidden Markov model** the E-step is the "
        "forward-backward pass, and the whole is called **Baum-Welch**. **Viterbi** replaces the forward sum by a "
        "maximum to find the best path."
    ),
    derivation=N_(
        "For any distribution $q(z)$ over the hidden variables, $p(x \\mid \\theta) = p(x, z \\mid \\theta) / "
        "p(z \\mid x, \\theta)$. Take logarithms and average over $q$:\n\n"
        "$$\\ln L(\\theta) = \\underbrace{\\sum_z q \\ln p(x, z \\mid \\theta)}_{Q(\\theta)} "
        "\\underbrace{- \\sum_z q \\ln q}_{H} + "
        "\\underbrace{\\sum_z q \\ln \\frac{q}{p(z \\mid x, \\theta)}}_{\\mathrm{KL} \\ge 0}$$\n\n"
        "The E-step sets $q = p(z \\mid x, \\theta^{(t)})$, so that KL is 0 at $\\theta^{(t)}$. The M-step maximises "
        "$Q$. Then "
        "$\\ln L(\\theta^{(t+1)}) \\ge Q(\\theta^{(t+1)}) + H \\ge Q(\\theta^{(t)}) + H = \\ln L(\\theta^{(t)})$."
    ),
    symbols={
        r"\theta^{(t)}": N_("the parameters after t M-steps"),
        "Q": N_("the expected log-likelihood of the seen and the hidden data together"),
        "H": N_("the entropy of the E-step's posterior"),
        r"\pi, p, q, \mu_j": N_("the three coins' chances of heads, and the chance that toss j came from coin B"),
        "x_o, x_m": N_("a row's observed and missing cells"),
        r"\pi_i, a_{ij}, b_j(o)": N_("an HMM's start, transition and emission probabilities"),
        r"\alpha, \beta, \delta": N_("the forward, backward and best-path probabilities"),
        r"\hat\alpha, \hat\beta, c_t": N_("α and β rescaled by the chance of each symbol given those before it"),
        r"\psi": N_("the state before, on the best path"),
        r"\gamma, \xi": N_("the posterior of one hidden value, and of two states in a row"),
    },
    related=("clustering/mixture", "losses/kl", "regression/likelihood"),
)
