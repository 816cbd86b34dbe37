"""Slips in entropy, KL divergence, information gain and the Gini index."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab.arithmetic import Expr, log2, num, total

from .slip import Place, Rule, Slip, everywhere, is_constant, is_square, parts_of, signed_terms, terms

_LOGARITHMS = ("ln", "log2", "log10")


def _logarithm(right: str, used: str) -> Rule:
    return everywhere(right, lambda part, place: replace(part, op=used))


def _swapped(part: Expr, place: Place) -> Expr | None:
    """p log(p/q) becomes q log(q/p), and p log q becomes q log p."""
    if part.args[1].op not in _LOGARITHMS:
        return None
    weight: Expr = part.args[0]
    logarithm: Expr = part.args[1]
    sign = -1 if weight.op == "neg" else 1
    p: Expr = weight.args[0] if weight.op == "neg" else weight
    inner: Expr = logarithm.args[0]
    if not place.control_of(p) and not place.line_of(p):
        return None
    if inner.op == "/" and inner.args[0].value() == p.value():
        q: Expr = inner.args[1]
        return sign * q * replace(logarithm, args=(q / p,))
    return sign * inner * replace(logarithm, args=(p,)) if inner.value() != p.value() else None


def _children(numbers: Expr, place: Place) -> list[tuple[Expr, Expr]]:
    """Each child's share and impurity, where the line is their weighted sum."""
    weighted = terms(numbers)
    if len(weighted) < 2 or not all(term.op == "*" and place.line_of(term.args[1]) for term in weighted):
        return []
    shares = [term.args[0] for term in weighted]
    are_shares = all(share.op != "matrix" and place.numbers_of(share).op in ("/", "+") for share in shares)
    if not (are_shares and abs(sum(share.value() for share in shares) - 1) < 1e-9):
        return []
    return [term.args for term in weighted]


def _unweighted(numbers: Expr, place: Place) -> Expr | None:
    children = _children(numbers, place)
    return total(impurity for _share, impurity in children) / len(children) if children else None


def _added(numbers: Expr, place: Place) -> Expr | None:
    children = _children(numbers, place)
    return total(impurity for _share, impurity in children) if children else None


def _purity(numbers: Expr, place: Place) -> Expr | None:
    (_sign, first), *rest = signed_terms(numbers)
    is_gini = rest and is_constant(first, 1) and all(sign < 0 and is_square(term) for sign, term in rest)
    return 1 - numbers if is_gini else None


def _undefined(numbers: Expr, place: Place) -> Expr | None:
    """The working leaves out the terms whose probability is 0. They are put back, where the exercise has one."""
    summed = [place.numbers_of(term) for _sign, term in signed_terms(numbers)]
    if not all(any(part.op in _LOGARITHMS for part in parts_of(term)) for term in summed):
        return None
    if place.line.formula.startswith("H(D"):
        has_zero = len(summed) < len(place.run.problem.classes)
    else:
        leaves = (leaf for term in summed for one in term.operands() for leaf in place.numbers_of(one).operands())
        tables = [place.run.settings[name] for name in set(map(place.control_of, leaves)) if name]
        has_zero = any(
            0 in row for table in tables if isinstance(table, tuple) for row in table if isinstance(row, tuple)
        )
    return numbers + 0 * log2(0) if has_zero else None


def _share(impurity: Expr, place: Place, k: int) -> Expr | None:
    """Of class k, among the rows whose entropy or Gini index this is."""
    problem = place.run.problem
    shares = [part for part in parts_of(impurity) if part.op == "/" and all(map(place.is_count, part.args))]
    for share in shares:
        origin = place.origin_of(share.args[0])
        if origin and len(origin.rows) and k in problem.y[problem.rows == origin.rows[0]]:
            return share
    return num(0) if shares and k < len(problem.classes) else None


def _share_for_impurity(k: int) -> Rule:
    return lambda numbers, place: None if _children(numbers, place) else _share(numbers, place, k)


def _shares_for_children(k: int) -> Rule:
    def rewrite(numbers: Expr, place: Place) -> Expr | None:
        children = [
            (size, _share(place.numbers_of(impurity), place, k)) for size, impurity in _children(numbers, place)
        ]
        if not (children and all(share for _size, share in children)):
            return None
        return total(size * share for size, share in children if share)

    return rewrite


def _plus(numbers: Expr, place: Place) -> Expr | None:
    return numbers.args[0] + numbers.args[1] if numbers.op == "-" else None


_OF_A_NODE = r"^(H|\\mathrm\{Gini\})\(D"
_OF_A_SPLIT = r"^(H|\\mathrm\{Gini\})\((D|Y\|X)"

SLIPS = (
    Slip("base", N_("You used ln; this exercise is in bits."), _logarithm("log2", "ln")),
    Slip("base", N_("You used log₁₀; this exercise is in bits."), _logarithm("log2", "log10")),
    Slip("base", N_("You used log₂; this takes the natural logarithm."), _logarithm("ln", "log2")),
    Slip("base", N_("You used log₁₀; this takes the natural logarithm."), _logarithm("ln", "log10")),
    Slip("base", N_("You used ln; this exercise takes log₁₀."), _logarithm("log10", "ln")),
    Slip("base", N_("You used log₂; this exercise takes log₁₀."), _logarithm("log10", "log2")),
    Slip("zero-log", N_("You took 0 log 0 as undefined. It counts as 0."), _undefined, formula=r"^H\(D|\\sum"),
    Slip("p-and-q", N_("You swapped P and Q."), everywhere("*", _swapped), labs=("codes", "kl")),
    Slip(
        "unweighted",
        N_("You averaged the children without weighting them by their sizes."),
        _unweighted,
        formula=_OF_A_SPLIT,
    ),
    Slip(
        "children-added",
        N_("You added the children up. Weight each by its share of the rows."),
        _added,
        formula=_OF_A_SPLIT,
    ),
    Slip(
        "children-added",
        N_("You added the children's entropy to the parent's. The gain subtracts it."),
        _plus,
        formula=r"= H\((D|Y)\) - H\(",
    ),
    *(
        Slip(
            "share",
            N_("You used a class's share p in place of the entropy or Gini index."),
            rule(k),
            formula=_OF_A_NODE,
        )
        for rule in (_shares_for_children, _share_for_impurity)
        for k in range(2)
    ),
    Slip("purity", N_("You stopped at Σp². The Gini index is 1 − Σp²."), _purity, formula="Gini"),
)
