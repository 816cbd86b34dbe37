"""The worked numbers of each step of an account."""

import numpy as np

from byhand.engine.bayes import Bell
from byhand.i18n import _
from byhand.lab import Worked
from byhand.lab.arithmetic import PI, Expr, exp, frac, ln, num, product, sqrt, total

from ..wording import SMALLEST_LOG
from .account import Account

_MOST_FACTORS = 5


def worked(account: Account, step: int) -> list[Worked]:
    """Lines for the two likeliest classes."""
    pair = sorted(account.ranking[:2])
    if step == account.last:
        products = [_product(account, k, ask=k == pair[-1]) for k in pair]
        return products if account.impossible else [*products, _posterior(account)]
    if account.left_out(step):
        return [Worked(_("Factor for every class"), r"P(x_j \mid c)", None, 1)]
    line = _counted if account.counted(pair[0], step) else _density
    return [line(account, k, step, ask=k == pair[-1]) for k in pair]


def _counted(account: Account, k: int, step: int, ask: bool) -> Worked:
    counted = account.counted(k, step)
    assert counted
    count, rows, outcomes, alpha = counted
    numbers = frac(num(count) + alpha, rows + num(outcomes) * alpha) if alpha else frac(count, rows)
    result = np.exp(account.evidence.log_factors[k, step])
    if step == 0:
        formula = r"\frac{N_c + \alpha}{N + K\alpha}" if alpha else r"\frac{N_c}{N}"
        return Worked(_("Prior of class {name}", name=account.name(k)), "P(c) = " + formula, numbers, result)
    formula = r"\frac{N_{cv} + \alpha}{N_c + S\alpha}" if alpha else r"\frac{N_{cv}}{N_c}"
    return Worked(_likelihood_label(account, k, step), r"P(v \mid c) = " + formula, numbers, result, ask=ask)


def _density(account: Account, k: int, step: int, ask: bool) -> Worked:
    bell, log = account.model.factors_[step - 1], account.evidence.log_factors[k, step]
    assert isinstance(bell, Bell)
    label, width = _likelihood_label(account, k, step), bell.sd[k] * sqrt(2 * PI)
    power = -frac((num(account.query.values[step - 1]) - bell.mean[k]) ** 2, 2 * num(bell.sd[k]) ** 2)
    if log < SMALLEST_LOG:
        return Worked(label, r"\ln p(x \mid c)", power - ln(width), log, ask=ask)
    formula = r"\frac{1}{\sigma\sqrt{2\pi}} \exp\left(-\frac{(x - \mu)^2}{2\sigma^2}\right)"
    return Worked(label, formula, frac(1, width) * exp(power), np.exp(log), ask=ask)


def _likelihood_label(account: Account, k: int, step: int) -> str:
    return _("{condition} in class {name}", condition=account.condition(step), name=account.name(k))


def _product(account: Account, k: int, ask: bool) -> Worked:
    label, logs = _("Product for class {name}", name=account.name(k)), account.evidence.log_factors[k]
    steps = [step for step in range(account.last) if not account.left_out(step)]
    first, rest = (steps, []) if len(steps) <= _MOST_FACTORS else (steps[:3], steps[3:])
    others, log = _("{n} more", n=len(rest)), account.log_products[k, -1]
    if _needs_logs(account):
        terms = [*logs[first], *([num(logs[rest].sum(), others)] if rest else [])]
        return Worked(label, r"\ln P(c) + \sum \ln P(x_j \mid c)", total(terms), log, ask=ask)
    factors: list[Expr] = [frac(*f) if (f := account.fraction(k, step)) else num(np.exp(logs[step])) for step in first]
    factors += [num(np.exp(logs[rest].sum()), others)] if rest else []
    return Worked(label, r"P(c) \prod P(x_j \mid c)", product(factors), np.exp(log), ask=ask)


def _posterior(account: Account) -> Worked:
    best, logs = account.ranking[0], account.log_products[:, -1]
    label, result = _("Posterior of class {name}", name=account.name(best)), account.posteriors[best, -1]
    rest = np.delete(logs, account.shown)
    parts = [(logs[k], "") for k in account.shown]
    parts += [(np.logaddexp.reduce(rest), _("{n} more", n=len(rest)))] if len(rest) else []
    if _needs_logs(account):
        numbers = frac(1, total(num(exp(num(log - logs[best])), note) for log, note in parts))
    else:
        numbers = frac(np.exp(logs[best]), total(num(np.exp(log), note) for log, note in parts))
    return Worked(label, r"P(c \mid x)", numbers, result)


def _needs_logs(account: Account) -> bool:
    """Whether a factor or a product of the two likeliest classes could leave the range of float64."""
    logs = account.evidence.log_factors[account.ranking[:2]]
    return bool(np.abs(np.where(np.isfinite(logs), logs, 0)).sum(axis=1).max() > -SMALLEST_LOG)
