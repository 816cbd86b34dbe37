"""Slips in entropy, KL divergence, information gain and the Gini index."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab.arithmetic import Expr, total

from .slip import Place, Rule, Slip, everywhere, is_constant, is_square, signed_terms, terms

_LOGARITHMS = ("ln", "log2", "log10")


def _logarithm(right: str, used: str) -> Rule:
    return everywhere(lambda part, place: replace(part, op=used) if part.op == right else None)


def _swapped(part: Expr, place: Place) -> Expr | None:
    """p log(p/q) becomes q log(q/p), and p log q becomes q log p."""
    if part.op != "*" or part.args[1].op not in _LOGARITHMS:
        return None
    weight: Expr = part.args[0]
    logarithm: Expr = part.args[1]
    sign = -1 if weight.op == "neg" else 1
    p: Expr = weight.args[0] if weight.op == "neg" else weight
    inner: Expr = logarithm.args[0]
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


SLIPS = (
    Slip("base", N_("You used ln; this exercise is in bits."), _logarithm("log2", "ln")),
    Slip("base", N_("You used log₁₀; this exercise is in bits."), _logarithm("log2", "log10")),
    Slip("base", N_("You used log₂; this takes the natural logarithm."), _logarithm("ln", "log2")),
    Slip("base", N_("You used log₁₀; this takes the natural logarithm."), _logarithm("ln", "log10")),
    Slip("p-and-q", N_("You swapped P and Q."), everywhere(_swapped)),
    Slip("unweighted", N_("You averaged the children without weighting them by their sizes."), _unweighted),
    Slip("children-added", N_("You added the children up. Weight each by its share of the rows."), _added),
    Slip("purity", N_("That is Σp². The Gini index is 1 − Σp²."), _purity),
)
