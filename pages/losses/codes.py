"""Entropy, cross-entropy and KL as the lengths of messages."""

import numpy as np

from byhand.engine.information import as_distribution
from byhand.i18n import N_, _
from byhand.lab import Action, Choice, DataChoice, FromData, Grid, Problem, Scene, Settings, Try
from byhand.lab.script import literal
from byhand.lab.undivided import undivided

from .categories import ANY_COLUMN, bins_control, column_names, missing_note, outcomes
from .codes_steps import Story
from .terms import UNIT, Unit

WEATHER = (N_("sunny"), N_("cloudy"), N_("rainy"), N_("snowy"))


def forecast(p: tuple[float, ...], q: tuple[float, ...]) -> tuple[tuple[str, float, float], ...]:
    return tuple(zip(WEATHER, p, q, strict=True))


CLIMATE = (0.55, 0.25, 0.15, 0.05)
HALVES = (0.5, 0.25, 0.125, 0.125)


def story(problem: Problem, settings: Settings) -> tuple[Story, list[str]]:
    """The two distributions as the visitor gave them, and notes on what was done to them."""
    notes = []
    if settings.mode == "typed":
        names = [row[0] for row in settings.outcomes]
        p, q = np.array([row[1:] for row in settings.outcomes], dtype=float).T
        for name, weights in (("P", p), ("Q", q)):
            as_distribution(weights, name)
            if not np.isclose(weights.sum(), 1):
                notes.append(_("{name} is divided by its total, {total}.", name=name, total=weights.sum()))
    else:
        column = outcomes(problem, settings.column, settings.bins)
        names, p = list(column.names), np.bincount(column.codes[column.codes >= 0]).astype(float)
        q = np.ones(len(p))
        notes += [_("Q gives every outcome the same probability."), *column.notes]
        notes += missing_note(int((column.codes < 0).sum()))
    if set(names) <= set(WEATHER):
        names = [_(name) for name in names]
    return Story(names, p, q, Unit(settings.unit)), notes


def scene(problem: Problem, settings: Settings) -> Scene:
    told, notes = story(problem, settings)
    if settings.mode == "typed":
        action = Action(_("Take P from a column of a table"), settings={"mode": "column"})
    else:
        rows = list(zip(told.names, told.p_weights, told.q_weights, strict=True))
        action = Action(_("Edit P and Q"), settings={"mode": "typed", "outcomes": OUTCOMES.format(rows)})
    return Scene(told.steps, told.frame, notes=notes, actions=[action])


def code(problem: Problem, settings: Settings) -> str:
    told, _notes = story(problem, settings)
    return f"""
        from scipy.stats import entropy

        outcomes = {literal(told.names)}
        P, Q = {literal(told.p_weights)}, {literal(told.q_weights)}  # SciPy divides each by its total
        H, KL = entropy(P, base={told.unit.base}), entropy(P, Q, base={told.unit.base})
        result = {{"entropy": H, "kl": KL, "cross_entropy": H + KL}}
        print(result)
    """


OUTCOMES = Grid(
    "outcomes",
    N_("P is the truth, and Q the belief"),
    forecast(CLIMATE, (0.2, 0.2, 0.3, 0.3)),
    (N_("outcome"), "P", "Q"),
    most=12,
    when={"mode": "typed"},
    help=N_("Type probabilities, fractions such as 1/3, or counts."),
)

LAB = undivided(
    id="codes",
    order=2,
    title=N_("Codes"),
    question=N_("How many bits does a message need, and what does a wrong belief cost?"),
    needs=lambda settings: ANY_COLUMN if settings.mode == "column" else None,
    default_data=DataChoice("penguins"),
    controls=(
        Choice("mode", N_("Take P from"), "typed", {"typed": N_("Numbers that I type"), "column": N_("A column")}),
        OUTCOMES,
        FromData("column", N_("Column to encode"), None, column_names, when={"mode": "column"}),
        bins_control("column"),
        UNIT,
    ),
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
    explanation=N_(
        "To send outcomes in few bits, give the common ones short words. The ideal length for probability $p$ is "
        "$-\\log_2 p$, and its average is the **entropy** $H(P)$. No code does better.\n\n"
        "Real words have whole bits. **Huffman's code** merges the two least likely groups again and again, and "
        "reads each word from the root to the leaf. Its mean length $L$ is within one bit of $H(P)$.\n\n"
        "If you believe $Q$ while outcomes follow $P$, you choose lengths $-\\log_2 q$ and pay the "
        "**cross-entropy** $H(P, Q)$. The waste is the **KL divergence**. Single terms of it can be negative, but "
        "never the total. Where $q = 0$ and $p > 0$, you kept no word for something that happens, and the cost is "
        "infinite.\n\n"
        "A classifier's log loss is this cross-entropy, with the labels as $P$ and its predictions as $Q$."
    ),
    derivation=N_(
        "Split each term of the cross-entropy:\n\n"
        "$$-\\sum p \\log q = -\\sum p \\log p + \\sum p \\log\\frac{p}{q} = H(P) + \\mathrm{KL}(P\\|Q).$$\n\n"
        "Words of lengths $\\ell$ in which none begins another exist exactly when $Z = \\sum 2^{-\\ell} \\le 1$ "
        "(Kraft's inequality). With $q = 2^{-\\ell}/Z$,\n\n"
        "$$L = \\sum p\\,\\ell = H(P) + \\mathrm{KL}(P\\|Q) - \\log_2 Z \\ge H(P).$$\n\n"
        "The lengths $\\lceil -\\log_2 p \\rceil$ satisfy Kraft's inequality and average less than $H(P) + 1$. "
        "Huffman's code is the shortest of all, so $H(P) \\le L < H(P) + 1$."
    ),
    symbols={
        "P,\\ p": N_("the true distribution, and one outcome's probability under it"),
        "Q,\\ q": N_("the believed distribution, and one outcome's probability under it"),
        "p_0,\\ p_1": N_("the probabilities of the two groups being merged"),
        "\\ell": N_("the length of an outcome's code word"),
        "L": N_("the mean length of Huffman's words"),
    },
    related=("losses/mutual-information", "losses/kl", "trees/split", "svm/logistic"),
    paper=Try("", "", {"mode": "column", "column": "weather"}, data=DataChoice("weather-diary")),
)
