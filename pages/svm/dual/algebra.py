"""The dual problem written out in its unknowns, and the equations that give them. A coefficient is shown exactly."""

from collections.abc import Iterable, Sequence
from itertools import combinations_with_replacement

import numpy as np

from byhand.engine.arrays import Floats
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, frac, inv, matrix, num
from byhand.lab.notation import Latex
from byhand.lab.outline import Block, Math, Tabulated

from .exhibits import MOST_WRITTEN, listed, square
from .posed import Exercise

_MOST_REDUCED = 4  # points whose dual is written again with one α taken out
_MOST_EQUATIONS = 6
_NOISE = 1e-12  # beside the largest coefficient
_WORST_CONDITION = 1e10
_DOUBLE_SUM = r"\tfrac12 \sum_i \sum_j \alpha_i \alpha_j y_i y_j K_{ij}"
OBJECTIVES = {"min": _DOUBLE_SUM + r" - \sum_i \alpha_i", "max": r"\sum_i \alpha_i - " + _DOUBLE_SUM}


def problem_lines(state: Exercise, form: str, most: int = MOST_WRITTEN) -> list[Worked]:
    """With every term, for at most `most` points."""
    points = range(len(state.rows))
    lines = [Worked(_("Minimise") if form == "min" else _("Maximise"), "W = " + OBJECTIVES[form])]
    balance = r"\sum_i \alpha_i y_i"
    if len(points) <= most:
        lines.append(
            Worked(
                _("Written out"), "W = " + _quadratic(state, points, _signed_gram(state), np.ones(len(points)), form)
            )
        )
        balance = _sum(zip(state.step.y, _unknowns(state, points), strict=True))
    bounds = r"\alpha_i \ge 0" if state.is_hard else r"0 \le \alpha_i \le " + _number(state.step.C)
    return [*lines, Worked(_("Subject to"), rf"{balance} = 0,\quad {bounds}")]


def problem_blocks(state: Exercise, form: str) -> list[Block]:
    points = range(len(state.rows))
    blocks: list[Block] = [*problem_lines(state, form)]
    if len(points) <= MOST_WRITTEN:
        title = _("The coefficients yᵢyⱼKᵢⱼ")
        blocks.insert(1, square(state, title, points, (_signed_gram(state) + 0.0).tolist()))
    if len(points) <= _MOST_REDUCED:
        blocks += _reduced(state, form)
    return blocks


def optimum_blocks(state: Exercise, form: str) -> list[Block]:
    """How α is found."""
    if len(state.rows) == 3 and state.is_hard:
        return _by_cases(state, form)
    step = state.step
    free, bound = np.flatnonzero(step.free).tolist(), np.flatnonzero(step.alpha == step.C).tolist()
    blocks: list[Block] = [
        _("A search by SMO shows which α are above 0. On paper, guess this from the picture: the KKT check proves it.")
    ]
    if bound:
        blocks.append(_("At the bound, with α = C: {names}.", names=listed(state, bound)))
    if not 0 < len(free) <= _MOST_EQUATIONS:
        return blocks
    gram, unknowns = state.posed.gram[free], _unknowns(state, free)
    blocks.append(_("On the margin, so that f(x) = y: {names}. The other α are 0.", names=[*map(state.name, free)]))
    if bound:
        blocks.append(_("In each equation, the terms of the points at the bound are added up into one number."))
    for row, j in zip(gram, free, strict=True):
        known = float(row[bound] @ step.beta[bound])
        left = _sum([*zip((step.y * row)[free], unknowns, strict=True), (known, "")])
        equation = f"{left} + b" if left != "0" else "b"
        blocks.append(Worked(_("Row {row} is on the margin", row=state.name(j)), f"{equation} = {int(step.y[j])}"))
    balance = _sum([*zip(step.y[free], unknowns, strict=True), (float(step.beta[bound].sum()), "")])
    return [*blocks, Worked(_("The constraint"), f"{balance} = 0"), _("These linear equations have this solution.")]


def classifier_lines(state: Exercise) -> list[Worked]:
    """The score as a function of x, where that is short."""
    support = np.flatnonzero(state.step.alpha).tolist()
    letter = "z" if state.problem.scaled else "x"
    if state.is_linear:
        terms = [(weight, f"{letter}^{{({j + 1})}}") for j, weight in enumerate(state.w)]
    else:
        terms = [(state.step.beta[i], f"K({letter}{state.sub(i)}, {letter})") for i in support]
    if len(terms) > MOST_WRITTEN:
        return []
    return [
        Worked(
            _("The boundary is f = 0, and the class is the sign of f"),
            f"f({letter}) = " + _sum([*terms, (state.b, "")]),
        )
    ]


def _reduced(state: Exercise, form: str) -> list[Block]:
    kept, out = _parted(state)
    y = state.step.y
    from_kept = np.eye(len(y))[:, kept]
    from_kept[out] = -y[out] * y[kept]
    squares, singles = from_kept.T @ _signed_gram(state) @ from_kept, from_kept.sum(axis=0)
    alpha = _sum(zip(from_kept[out], _unknowns(state, kept), strict=True))
    return [
        Worked(_("The constraint gives"), rf"\alpha{state.sub(out)} = {alpha}"),
        Worked(_("Put that in W"), "s = " + _quadratic(state, kept, squares, singles, form)),
    ]


def _by_cases(state: Exercise, form: str) -> list[Block]:
    """Three points leave s = ±(½ αᵀQα − 2Σα) in two unknowns. It is best where it is flat, or else on an edge."""
    (kept, out), K, sub = _parted(state), state.K, state.sub
    names = _unknowns(state, kept)

    def curvature(i: int, j: int) -> Worked:
        numbers = K(i, j) - K(i, out) - K(j, out) + K(out, out)
        formula = f"Q{sub(i, j)} = K{sub(i, j)} - K{sub(i, out)} - K{sub(j, out)} + K{sub(out, out)}"
        return Worked(
            _("Curvature of s, for rows {i} and {j}", i=state.name(i), j=state.name(j)),
            formula,
            numbers,
            numbers.value(),
        )

    first, mixed, second = (curvature(i, j) for i, j in combinations_with_replacement(kept, 2))
    Q = matrix([[first.ref, mixed.ref], [mixed.ref, second.ref]])
    blocks: list[Block] = [first, mixed, second]
    for name, row in zip(names, Q.value(), strict=True):
        slope = _sum([*zip(_sign(form) * row, names, strict=True), (-2 * _sign(form), "")])
        blocks.append(Worked(_("Set the slope to 0"), rf"\frac{{\partial s}}{{\partial {name}}} = {slope} = 0"))
    if np.linalg.cond(Q.value()) < _WORST_CONDITION:
        numbers = inv(Q) @ matrix([2, 2])
        flat = Worked(_("Where s is flat"), rf"({names[0]}, {names[1]})^\top", numbers, numbers.value())
        if flat.settled.min() >= 0:
            return [
                *blocks,
                flat,
                _("No α is negative there, so that is the optimum."),
                _("The constraint then gives the third α."),
            ]
        blocks += [flat, _("That breaks α ≥ 0, so the optimum is on an edge, where one α is 0.")]
    else:
        blocks.append(_("These equations have no single solution, so an optimum is on an edge, where one α is 0."))
    rows = [_edge(names[0], names[1], second.ref, form), _edge(names[1], names[0], first.ref, form)]
    best = int(state.step.alpha[kept[0]] > 0)
    table = Tabulated(
        "", [_("on the edge"), _("the other α"), _("its best value"), Math("s")], rows, chosen=[(best, 3)]
    )
    chosen = _("The smaller s wins.") if form == "min" else _("The larger s wins.")
    return [*blocks, table, chosen + " " + _("The constraint then gives the third α.")]


def _edge(zero: str, other: str, curvature: Expr, form: str) -> list[Math | Worked]:
    alpha = Worked(_("The best α on this edge"), other, frac(2, curvature), 2 / curvature.value())
    square, single = frac(1, 2) * curvature * alpha.ref**2, 2 * alpha.ref
    numbers = square - single if form == "min" else single - square
    return [Math(f"{zero} = 0"), Math(other), alpha, Worked(_("s on this edge"), "s", numbers, numbers.value())]


def _parted(state: Exercise) -> tuple[list[int], int]:
    """The points whose α stay, and the one whose α is taken out: the last of the smaller class."""
    y = state.step.y
    out = int(np.flatnonzero(y == (-np.sign(y.sum()) or y[-1]))[-1])
    return [i for i in range(len(y)) if i != out], out


def _signed_gram(state: Exercise) -> Floats:
    return np.outer(state.step.y, state.step.y) * state.posed.gram


def _sign(form: str) -> int:
    return 1 if form == "min" else -1


def _unknowns(state: Exercise, points: Sequence[int]) -> list[str]:
    return [rf"\alpha{state.sub(i)}" for i in points]


def _quadratic(state: Exercise, points: Sequence[int], squares: Floats, singles: Floats, form: str) -> str:
    """½ αᵀ squares α − singlesᵀα, or for "max" its negative."""
    names = _unknowns(state, points)
    terms = [(squares[i, i] / 2, f"{name}^2") for i, name in enumerate(names)]
    terms += [(squares[i, j], names[i] + names[j]) for i, j in zip(*np.triu_indices(len(names), 1), strict=True)]
    linear = list(zip(-singles, names, strict=True))
    ordered = [*_without_noise(terms), *linear] if form == "min" else [*linear, *_without_noise(terms)]
    return _sum((_sign(form) * factor, name) for factor, name in ordered)


def _without_noise(terms: list[tuple[float, str]]) -> list[tuple[float, str]]:
    largest = max(abs(factor) for factor, _name in terms)
    return [(factor, name) for factor, name in terms if abs(factor) > _NOISE * largest]


def _sum(terms: Iterable[tuple[float, str]]) -> str:
    """Factors and their unknowns, as LaTeX that may break before any sign."""
    written = ""
    for factor, name in terms:
        if factor:
            sign = "-" if factor < 0 else "+" if written else ""
            size = "" if name and abs(factor) == 1 else _number(abs(factor))
            written += (rf" \allowbreak {{}} {sign} " if written else sign) + size + name
    return written or "0"


def _number(value: float) -> str:
    return Latex().whole(num(float(value)))
