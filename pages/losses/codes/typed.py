"""A code for a truth P and a belief Q that the visitor types."""

from byhand.i18n import N_, _
from byhand.lab import Action, Problem, Scene, Settings, Try, View

from .. import algorithms
from ..common.terms import UNIT, UNITS
from .controls import CLIMATE, OUTCOMES, forecast
from .givens import total_notes, typed
from .script import entropy_script
from .story import Story
from .working import Costs

HALVES = (0.5, 0.25, 0.125, 0.125)


def costs_of(settings: Settings) -> Costs:
    return Costs(typed(OUTCOMES, settings, "P"), typed(OUTCOMES, settings, "Q"), UNITS[settings.unit])


def scene(problem: Problem, settings: Settings) -> Scene:
    costs = costs_of(settings)
    action = Action(_("Take P from a column of a table"), settings={"mode": "column"})
    return Story(costs).scene(total_notes(costs.P, costs.Q), action)


def code(problem: Problem, settings: Settings) -> str:
    return entropy_script(costs_of(settings))


VIEW = View(
    id="typed",
    title=N_("Cross-entropy"),
    question=N_("How do entropy, cross-entropy and KL divergence relate?"),
    needs=None,
    default_data=None,
    controls=(OUTCOMES, UNIT),
    tries=(
        Try(
            N_("Powers of two"),
            N_("Every ideal length is a whole number, so Huffman's code meets the entropy exactly: 1.75 bits."),
            {"outcomes": forecast(HALVES, (0.25,) * 4)},
        ),
        Try(
            N_("The belief is right"),
            N_("With Q = P, KL is 0. The cross-entropy is not: it equals the entropy."),
            {"outcomes": forecast(CLIMATE, CLIMATE)},
        ),
        Try(
            N_("“It never snows”"),
            N_("Q gives snow probability 0. It does snow, so the cross-entropy and KL are infinite."),
            {"outcomes": forecast(CLIMATE, (0.55, 0.25, 0.2, 0.0))},
        ),
        Try(
            N_("Almost always sunny"),
            N_("The entropy is under a quarter of a bit, but no word can be shorter than 1 bit."),
            {"outcomes": forecast((0.97, 0.01, 0.01, 0.01), (0.25,) * 4)},
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.HUFFMAN,
    explanation=N_(
        "**Cross-entropy = entropy + KL divergence.** An outcome of probability $p$ ideally gets a word of $-\\log_2 "
        "p$ bits, and the mean of those lengths is the entropy $H(P)$. If you believe $Q$ while outcomes follow $P$, "
        "you choose lengths $-\\log_2 q$ and pay the cross-entropy $H(P, Q)$. The waste is $\\mathrm{KL}(P\\|Q)$. "
        "Single terms of it can be negative, but never the total. Where $q = 0$ and $p > 0$, it is infinite.\n\n"
        "A classifier's **log loss** is this cross-entropy, with the labels as $P$ and its predictions as $Q$."
    ),
)
