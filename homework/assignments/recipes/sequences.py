"""A short run of observations, with a model's starting values: for EM and hidden Markov models."""

from dataclasses import replace

from byhand.i18n import N_, _
from byhand.lab.outline import Tabulated

from ..kinds import OWN_LABEL, Blank, Kind, choice, numbers, usual
from ..working import Working
from .recipe import Order, Recipe, listed

_STATES = 3
_SYMBOLS = (N_("red"), N_("white"))


def _tenths(order: Order, count: int) -> list[float]:
    return [share / 10 for share in order.dice.shares(10, count)]


def _for_mixture(order: Order) -> str | None:
    """The components are wide and overlap, so that few responsibilities round to 0 or 1."""
    dice, count = order.dice, order.settings.n_components
    xs = sorted(dice.some_of(range(order.size + 5), order.size))
    means = sorted(dice.some_of(range(xs[0], xs[-1] + 1), count))
    if count > 1 and means[-1] - means[0] < 2:
        return None
    given = {"x": xs, "means": means, "variances": [dice.one_of((4, 9)) for _mean in means]}
    return "\n".join(
        f"{name} = {listed(values)}" for name, values in (given | {"weights": _tenths(order, count)}).items()
    )


def _tosses(order: Order) -> str | None:
    dice = order.dice
    tosses = [dice.whole(0, 1) for _toss in range(order.size)]
    pi, p, q = (tenths / 10 for tenths in dice.some_of(range(1, 10), 3))
    is_fitted_already = abs(pi * p + (1 - pi) * q - sum(tosses) / len(tosses)) < 0.05
    if is_fitted_already or not 1 < sum(tosses) < len(tosses) - 1:
        return None
    return f"y = {listed(tosses)}\nπ = {pi}, p = {p}, q = {q}"


def _chain(order: Order) -> str | None:
    def matrix(columns: int) -> str:
        return "[" + "; ".join(" ".join(map(str, _tenths(order, columns))) for _state in range(_STATES)) + "]"

    seen = [order.dice.one_of(_SYMBOLS) for _time in range(order.size)]
    if len(set(seen)) < 2:
        return None
    lines = [f"A = {matrix(_STATES)}", f"B = {matrix(len(_SYMBOLS))}", f"π = ({listed(_tenths(order, _STATES))})"]
    return "\n".join([*lines, f"V = {listed(map(_, _SYMBOLS))}", f"O = {listed(map(_, seen))}"])


def _path(working: Working) -> list[Blank]:
    """From the table of the last step, which has a row for each time and ends with a column for each state."""
    tables = [part for part in working.steps[-1].parts if isinstance(part, Tabulated) and part.chosen]
    if not tables:
        return []
    states, blanks = [_("state {i}", i=i) for i in range(1, len(tables[0].header) - 1)], []
    for time, column in sorted(tables[0].chosen):
        blanks += choice(_("Where is the most probable path at time {t}?", t=time + 1), states, states[column - 2])
    return blanks


_FORWARD = Recipe(
    wording=N_("Find the probability of the observations under this hidden Markov model, by the forward algorithm."),
    draw=_chain,
    sizes=range(2, 6),
    size=3,
    kinds=(
        numbers("first", N_("Each α at time 1"), r"\alpha_{1}(", each=N_("α of state {n} at time 1")),
        usual(numbers("second", N_("Each α at time 2"), r"\alpha_{2}(", each=N_("α of state {n} at time 2"))),
        numbers("backward", N_("Each β at time 1"), r"\beta_{1}(", each=N_("β of state {n} at time 1")),
        usual(numbers("probability", N_("Probability of the observations"), "P(O) =")),
    ),
)

RECIPES = {
    "mixture": Recipe(
        wording=N_("Fit a mixture of Gaussians to the values by EM, from the starting values that are given."),
        draw=_for_mixture,
        sizes=range(4, 9),
        size=4,
        kinds=(
            usual(numbers("shares", N_("Component 1's share of each row"), r"\gamma_1 =", each=OWN_LABEL)),
            numbers("likelihood", N_("Log-likelihood at the start"), r"\ln L"),
            numbers("weights", N_("The new weights"), r"\pi_# =", each=OWN_LABEL),
            usual(numbers("means", N_("The new means"), r"\mu_# =", each=OWN_LABEL)),
            usual(numbers("variances", N_("The new variances"), r"\sigma_#^2 =", each=OWN_LABEL)),
        ),
        fixed=("covariance_type", "iterations"),
        states_start=True,
    ),
    "coins": Recipe(
        wording=N_("Estimate the three coins' chances from the tosses by EM, from the starting values that are given."),
        draw=_tosses,
        sizes=range(6, 16),
        size=10,
        kinds=(
            usual(numbers("shares", N_("The E-step's two chances"), r"\mu =", each=OWN_LABEL)),
            usual(numbers("pi", N_("π after one iteration"), r"\pi =")),
            usual(numbers("p", N_("p after one iteration"), "p =")),
            usual(numbers("q", N_("q after one iteration"), "q =")),
        ),
        settings={"iterations": 1},
        fixed=("pi", "p", "q", "iterations"),
        states_start=True,
    ),
    "hmm-forward": _FORWARD,
    "hmm-viterbi": replace(
        _FORWARD,
        wording=N_("Find the most probable path of states for the observations, by the Viterbi algorithm."),
        kinds=(
            numbers("first", N_("Each δ at time 1"), r"\delta_{1}(", each=N_("δ of state {n} at time 1")),
            usual(numbers("second", N_("Each δ at time 2"), r"\delta_{2}(", each=N_("δ of state {n} at time 2"))),
            usual(numbers("probability", N_("Probability of the most probable path"), "P^* =")),
            usual(Kind("path", N_("The most probable path"), _path)),
        ),
        decides=True,
    ),
}
