"""Slips in the measures of a classifier."""

import re
from functools import partial

import numpy as np

from byhand.i18n import N_
from byhand.lab.arithmetic import Expr, const, total
from byhand.lab.worked import Mark
from byhand.pages.evaluation.metrics.scored import Scored

from .slip import Place, Rule, Slip, factors, terms

_FOUR = ("TP", "FP", "FN", "TN")


def _counts(place: Place) -> dict[tuple[Mark, str], Expr]:
    """The four counts that the paper's ratios use, by their class or threshold, which is a line's last mark."""
    if "four counts" not in place.memory:
        used = (leaf for node in place.graph.shown if node.line.numbers for leaf in node.line.numbers.operands())
        lines = ((place.line_of(leaf), leaf) for leaf in used)
        place.memory["four counts"] = {
            ([*line.marks][-1], line.formula): leaf for line, leaf in lines if line and line.formula in _FOUR
        }
    found: dict[tuple[Mark, str], Expr] = place.memory["four counts"]
    return found


def _which_count(place: Place) -> tuple[Mark, str] | None:
    """The key of the line itself."""
    linked = ((key, place.graph.link(leaf)) for key, leaf in _counts(place).items())
    return next((key for key, quantity in linked if quantity and quantity.node.line is place.line), None)


def _beside(symbol: str) -> Rule:
    """In a/(a + b), this count is taken for b."""

    def rewrite(numbers: Expr, place: Place) -> Expr | None:
        other = _counts(place).get(([*place.line.marks][-1], symbol))
        return numbers.args[0] / (numbers.args[0] + other) if other else None

    return rewrite


def _turned(numbers: Expr, place: Place) -> Expr | None:
    whose, symbol = _which_count(place) or ("", "")
    other = _counts(place).get((whose, {"FP": "FN", "FN": "FP"}.get(symbol, "")))
    return const(other.value()) if other else None


def _strictly_above(numbers: Expr, place: Place) -> Expr | None:
    """The rows that score just the threshold are not flagged."""
    problem, settings = place.run.problem, place.run.settings
    if place.run.view.id != "threshold" or not (key := _which_count(place)):
        return None
    scored, symbol = Scored.of(problem, settings), key[1]
    at_it = scored.score == scored.chosen(settings.threshold)
    moved = int(np.sum(at_it & (scored.positive == (symbol in ("TP", "FN")))))
    return const(numbers.value() + (moved if symbol[1] == "N" else -moved)) if moved else None


def _precision_and_recall(numbers: Expr, place: Place) -> list[Expr]:
    return factors(numbers.args[0])[-2:]


def _arithmetic_mean(numbers: Expr, place: Place) -> Expr:
    return total(_precision_and_recall(numbers, place)) / 2


def _without_two(numbers: Expr, place: Place) -> Expr:
    precision, recall = _precision_and_recall(numbers, place)
    return precision * recall / (precision + recall)


def _ties_count(times: int) -> Rule:
    def rewrite(numbers: Expr, place: Place) -> Expr:
        (ordered, half), pairs = terms(numbers.args[0]), numbers.args[1]
        rewritten: Expr = (ordered + const(times) * half.args[0]) / pairs
        return rewritten

    return rewrite


def _rectangle(side: int) -> Rule:
    return lambda numbers, place: numbers.args[0] * terms(numbers.args[1].args[0])[side]


def _instead(formula: str) -> Rule:
    """Another average of the same measure."""

    def rewrite(numbers: Expr, place: Place) -> Expr | None:
        wanted = re.sub(r"^\\text\{\w+", lambda _found: rf"\text{{{formula}", place.line.formula.partition(" = ")[0])
        return next((const(node.line.result) for node in place.shown(wanted)), None)

    return rewrite


def _from_macro_precision_and_recall(numbers: Expr, place: Place) -> Expr | None:
    both = [node.line.ref for symbol in "PR" for node in place.shown(rf"\text{{macro-}}{symbol}")][:2]
    return 2 * both[0] * both[1] / (both[0] + both[1]) if len(both) == 2 else None


def _mean_of_f_scores(numbers: Expr, place: Place) -> Expr | None:
    scores = [node.line.ref for node in place.shown("F_1 = ")]
    return total(scores) / const(len(scores)) if scores else None


_Slip = partial(Slip, labs=("metrics",))
_F1 = r"F_1 = \\frac\{2PR\}"
_TIES = N_("A pair with tied scores counts one half.")
_TURNED = N_("You swapped FP and FN. A false positive is predicted positive, and is actually negative.")

SLIPS = (
    _Slip(
        "precision-recall",
        N_("That is the recall. Precision divides by the rows that are predicted positive, TP + FP."),
        _beside("FN"),
        formula="^P = ",
    ),
    _Slip(
        "precision-recall",
        N_("That is the precision. Recall, or TPR, divides by the rows that are actually positive, TP + FN."),
        _beside("FP"),
        formula="^(R|TPR) = ",
    ),
    _Slip(
        "false-positive-rate",
        N_("You divided by the rows that are predicted positive. FPR divides by the negative rows, FP + TN."),
        _beside("TP"),
        formula="^FPR = ",
    ),
    _Slip(
        "strict-threshold",
        N_("A row whose score equals the threshold is predicted positive here."),
        _strictly_above,
        of_counts=True,
    ),
    _Slip("turned-matrix", _TURNED, _turned, formula="^F[PN]$"),
    _Slip("turned-matrix", _TURNED, _turned, of_counts=True),
    _Slip(
        "f1-mean", N_("You took the plain mean of P and R. F1 is their harmonic mean."), _arithmetic_mean, formula=_F1
    ),
    _Slip("f1-two", N_("You left out the 2 of 2PR/(P + R)."), _without_two, formula=_F1),
    *(_Slip("tied-pairs", _TIES, _ties_count(times), formula=r"^AUC = \\frac\{C \+ T") for times in (0, 1)),
    *(
        _Slip(
            "trapezoid",
            N_("Tied scores make a diagonal, so this strip is a trapezoid. Take the mean of its two heights."),
            _rectangle(side),
            formula=r"^A_k = \\Delta",
        )
        for side in (0, 1)
    ),
    _Slip(
        "macro-micro",
        N_("That is the micro average. The macro average is the plain mean of the classes' values."),
        _instead("micro"),
        formula=r"^\\text\{macro",
    ),
    _Slip(
        "macro-micro",
        N_("That is the macro average. The micro average adds up the counts before it divides."),
        _instead("macro"),
        formula=r"^\\text\{micro",
    ),
    _Slip(
        "macro-f",
        N_("You worked macro F1 from macro P and macro R. This exercise takes the mean of the classes' F1."),
        _from_macro_precision_and_recall,
        formula=r"^\\text\{macro-\}F_1 = \\frac\{1\}",
    ),
    _Slip(
        "macro-f",
        N_("You took the mean of the classes' F1. This exercise works macro F1 from macro P and macro R."),
        _mean_of_f_scores,
        formula=r"^\\text\{macro-\}F_1 = \\frac\{2PR",
    ),
)
