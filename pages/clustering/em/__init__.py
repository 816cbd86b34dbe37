"""EM in general: four models on one loop."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import (
    Choice,
    Count,
    DataChoice,
    Lab,
    Matrix,
    Needs,
    Number,
    Position,
    Problem,
    Scene,
    Settings,
    Text,
    Try,
)
from byhand.lab.undivided import undivided

from ..common import RANDOM_STATE
from . import bumps, chain, coins, missing, trellis
from .climb import MOST_ITERATIONS
from .scripts import code
from .symbols import LONGEST

_COLUMN = Needs(task="none", features=1, max_rows=2000)
# A sample would break a sequence up, so the lab takes every row and reads the first ones.
_SEQUENCE = Needs(task="none", features=1, text="codes", beside=False, editable=False, max_rows=1_000_000)
_GAPS = Needs(task="none", features=2, keep_missing=True, editable=False, max_rows=2000)
_MODES = {
    "bound": (bumps.bound_scene, _COLUMN, "bumps"),
    "coins": (coins.scene, _SEQUENCE, "three-coins"),
    "mixture": (bumps.mixture_scene, _COLUMN, "bumps"),
    "missing": (missing.scene, _GAPS, "tilted"),
    "hmm": (chain.scene, _SEQUENCE, "spells"),
    "forward": (trellis.forward_scene, _SEQUENCE, "boxes-and-balls"),
    "viterbi": (trellis.viterbi_scene, _SEQUENCE, "boxes-and-balls"),
}
_CHAINS = ("hmm", "forward", "viterbi")
_COINS = {"mode": "coins"}


def scene(problem: Problem, settings: Settings) -> Scene:
    return _MODES[settings.mode][0](problem, settings)


def _matrix(name: str, label: str, most: int) -> Matrix:
    tip = N_("One line for each state, adding up to 1. The columns are those of the table on the page.")
    return Matrix(name, label, None, most=most, when={"mode": _CHAINS}, on_data=True, advanced=True, help=tip)


LAB = undivided(
    id="em",
    order=4,
    title=N_("EM"),
    question=N_("How can a likelihood be climbed when part of the data is hidden?"),
    needs=lambda settings: _MODES[settings.mode][1],
    default_data=lambda settings: DataChoice(_MODES[settings.mode][2]),
    controls=(
        Choice(
            "mode",
            N_("Model"),
            "bound",
            {
                "bound": N_("One unknown mean"),
                "coins": N_("Three coins"),
                "mixture": N_("A mixture on one column"),
                "missing": N_("Missing cells"),
                "hmm": N_("HMM: Baum-Welch"),
                "forward": N_("HMM: forward and backward"),
                "viterbi": N_("HMM: Viterbi"),
            },
        ),
        Position("theta", N_("Starting θ"), when={"mode": "bound"}),
        Number("pi", N_("Starting π: coin A picks coin B"), 0.4, 0.01, 0.99, when=_COINS),
        Number("p", N_("Starting p: coin B lands heads"), 0.6, 0.01, 0.99, when=_COINS),
        Number("q", N_("Starting q: coin C lands heads"), 0.7, 0.01, 0.99, when=_COINS),
        Count("n_components", N_("K, the number of components"), 2, 1, 5, when={"mode": "mixture"}),
        Matrix("means_init", N_("Starting means"), None, columns=1, most=5, when={"mode": "mixture"}, on_data=True),
        Number(
            "hidden",
            N_("Share of rows to hide a cell in"),
            0.4,
            0,
            0.7,
            0.05,
            when={"mode": "missing"},
            help=N_("The second column is hidden where the first is largest. Cells that were already missing stay so."),
        ),
        Count(
            "n_states", N_("Hidden states"), 3, 1, 5, when={"mode": _CHAINS}, help=N_("Typed matrices overrule this.")
        ),
        replace(RANDOM_STATE, when={"mode": ("mixture", *_CHAINS)}),
        Text(
            "sequence",
            N_("Type a sequence"),
            "",
            when={"mode": ("coins", *_CHAINS)},
            on_data=True,
            help=N_("Letters such as HHTH, or words with spaces between them. Leave it empty to use the data."),
        ),
        Count("first", N_("First time on show"), 1, 1, LONGEST, when={"mode": "hmm"}, advanced=True, on_data=True),
        _matrix("startprob", N_("π, the start probabilities"), 5),
        _matrix("transmat", N_("A, the transition probabilities"), 5),
        _matrix("emissionprob", N_("B, the emission probabilities"), 12),
    ),
    tries=(
        Try(
            N_("Start on the other side"),
            N_("From here EM climbs the lower peak and stays there: it only ever goes up."),
            {"theta": 0.5},
            step=2 * MOST_ITERATIONS + 1,
        ),
        Try(
            N_("Li Hang, example 9.1"),
            N_("One M-step gives the book's 0.4064, 0.5368, 0.6432. From 0.5, 0.5, 0.5 it gives 0.5, 0.6, 0.6."),
            _COINS,
        ),
        Try(
            N_("Li Hang, example 10.2"),
            N_("The last column adds up to the book's 0.13022. Time by time, the likeliest states are 3, 2, 3."),
            {"mode": "forward"},
        ),
        Try(
            N_("Li Hang, example 10.3"),
            N_("The best whole path is 3, 3, 3, with probability 0.0147."),
            {"mode": "viterbi"},
        ),
    ),
    scene=scene,
    code=code,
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
        r"\gamma, \xi": N_("the posterior of one hidden value, and of two states in a row"),
    },
    related=("clustering/mixture", "losses/kl", "regression/likelihood"),
    paper=Try("", "", _COINS, data=DataChoice("paper-tosses")),
)
