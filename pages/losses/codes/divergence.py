"""Cross-entropy and KL of a typed P and Q, both ways."""

from dataclasses import replace
from functools import partial

from byhand.figures.losses.codes import account_plot
from byhand.i18n import N_, _
from byhand.lab import Frame, Method, Problem, Scene, Settings, View
from byhand.lab.brevity import short
from byhand.lab.layouts import ABREAST
from byhand.lab.script import literal

from ..common.terms import UNIT
from .controls import OUTCOMES
from .givens import read_lists, total_notes
from .solution import divergence_outline
from .typed import costs_of


def scene(problem: Problem, settings: Settings) -> Scene:
    costs = costs_of(settings)
    ways, unit, names = (costs, costs.back), costs.unit.name, [short(name, 14) for name in costs.P.outcomes]
    plots = [account_plot(one.account, one.symbols, unit, names, len(names), totals=True) for one in ways]
    top = max(plot.layout["yaxis"]["range"][1] for plot in plots)
    for one, plot in zip(ways, plots, strict=True):
        plot.title = _("The truth is {P}, the belief {Q}", P=one.P.name, Q=one.Q.name)
        if max(way.account.cross_entropy for way in ways) < top:  # an infinite bar runs to the top of its own axis
            plot.layout["yaxis"]["range"][1] = top
    caption = _(
        "KL(P‖Q) is {forward} {unit}, and KL(Q‖P) is {reverse}.",
        forward=costs.account.kl,
        unit=unit,
        reverse=ways[1].account.kl,
    )
    lines = [
        costs.cross_entropy(),
        replace(costs.gap(), label=_("Forward KL"), ask=True),
        ways[1].cross_entropy(),
        ways[1].gap(),
    ]
    return Scene.still(
        Frame(plots, caption, lines),
        layout=ABREAST,
        notes=total_notes(costs.P, costs.Q),
        outline=lambda: divergence_outline(costs, [*plots]),
    )


def code(problem: Problem, settings: Settings) -> str:
    costs = costs_of(settings)
    return f"""
        from scipy.stats import entropy

        P, Q = {literal(costs.P.weights)}, {literal(costs.Q.weights)}  # SciPy divides each by its total
        base, result = {costs.unit.base}, {{}}
        for name, first, second in (("P, Q", P, Q), ("Q, P", Q, P)):
            H, KL = entropy(first, base=base), entropy(first, second, base=base)
            result[name] = {{"entropy": H, "kl": KL, "cross_entropy": H + KL}}
        print(result)
    """


VIEW = View(
    id="divergence",
    title=N_("KL both ways"),
    question=N_("Is KL(P‖Q) the same as KL(Q‖P)?"),
    needs=None,
    default_data=None,
    controls=(OUTCOMES, UNIT),
    scene=scene,
    code=code,
    explanation=N_(
        "No: **KL divergence is not symmetric**. $\\mathrm{KL}(P\\|Q) = \\sum p \\log(p/q)$ weights each outcome by "
        "$P$, and is the cross-entropy $H(P, Q)$ less the entropy $H(P)$. Swapping them weights each outcome by $Q$ "
        "and subtracts $H(Q)$ instead.\n\n"
        "The first argument is the truth, and the second the belief. Each direction is large where its truth expects "
        "something that its belief thinks rare, and infinite where the belief rules that out. Both are 0 when $P = Q$, "
        "and neither is ever negative."
    ),
    methods=(
        Method(
            id="kl",
            title=N_("Cross-entropy and KL divergence"),
            hint=N_("Type the two distributions, as probabilities or counts."),
            example="P = (1/2, 1/4, 1/4)\nQ = (1/3, 1/3, 1/3)",
            takes="lists",
            asks=("unit",),
            read=partial(read_lists, OUTCOMES),
        ),
    ),
)
