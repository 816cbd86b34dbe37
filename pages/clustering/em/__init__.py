"""EM in general: four models on one loop."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import bound, coins, derivation, forward, hmm, missing, mixture, viterbi

LAB = Lab(
    id="em",
    order=4,
    title=N_("EM and HMM"),
    question=N_("How can a likelihood be climbed when part of the data is hidden?"),
    views=(bound.VIEW, coins.VIEW, mixture.VIEW, missing.VIEW, hmm.VIEW, forward.VIEW, viterbi.VIEW, derivation.VIEW),
    symbols={
        r"\theta^{(t)}": N_("the parameters after t M-steps"),
        "Q": N_("the expected log-likelihood of the seen and the hidden data together"),
        "z, q(z)": N_("a hidden variable, and any distribution over it"),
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
