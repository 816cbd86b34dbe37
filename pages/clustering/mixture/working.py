"""Bayes' rule at a point, and the sums over all points, at the parameters after t M-steps.

Densities are per unit of the user's columns.
"""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.clustering.em import bayes_rule, expected_log
from byhand.engine.clustering.gaussians import log_normals
from byhand.engine.probability import log
from byhand.i18n import _, fmt
from byhand.lab import Worked
from byhand.lab.arithmetic import Expr, det, exp, frac, ln, operand, total
from byhand.lab.brevity import long_sum
from byhand.lab.origins import setting
from byhand.lab.worked import Mark
from byhand.lazy import lazy

from .. import normal
from ..common import likelihood_label, plain
from .estimates import Estimates, Model

_NO_DENSITY = -600  # below this logarithm a density underflows, or soon will, so the working stays in logs
_NO_TERM = -700
_NO_SHARE = 1e-290


@dataclass(frozen=True, eq=False)
class Given:
    """One component's parameters, as operands."""

    weight: Expr
    mean: Expr
    covariance: Expr
    determinant: Expr


@dataclass(frozen=True, eq=False)
class Point:
    """A row or the probe, under one set of parameters. `logs` are ln φₖ(x)."""

    name: str
    x: Expr
    mark: Mark
    t: int
    given: list[Given]
    logs: Floats
    joint: Floats  # ln πₖ φₖ(x)
    gamma: Floats
    log_p: float

    @property
    def underflows(self) -> bool:
        return self.log_p < _NO_DENSITY

    def squared(self, k: int) -> Worked:
        given = self.given[k]
        numbers = normal.squared_distance(self.x, given.mean, given.covariance, given.determinant)
        label = _("Squared Mahalanobis distance of {point} from component {k}", point=self.name, k=k + 1)
        return Worked(label, normal.SQUARED, numbers, numbers.value(), marks=self._marks(k))

    def density(self, k: int) -> Worked:
        given = self.given[k]
        if self.x.op == "matrix":
            formula = normal.HILL
            numbers = normal.hill(self._squared(k), given.determinant)
        else:
            formula = normal.BELL
            numbers = normal.bell(self.x, given.mean, given.covariance)
        label = _("Density of component {k} at {point}", k=k + 1, point=self.name)
        return Worked(label, rf"\phi_{k + 1}(x) = {formula}", numbers, self._phi(k), marks=self._marks(k))

    def log_joint(self, k: int) -> Worked:
        given = self.given[k]
        if self.x.op == "matrix":
            numbers = normal.log_hill(self._squared(k), given.covariance)
        else:
            numbers = normal.log_bell(self.x, given.mean, given.covariance)
        label = _("Log of component {k}'s term at {point}", k=k + 1, point=self.name)
        formula = rf"\ell_{k + 1} = \ln \phi_{k + 1}(x) + \ln \pi_{k + 1}"
        return Worked(label, formula, numbers + ln(given.weight), self.joint[k], marks=self._marks(k))

    def mixed(self) -> Worked:
        numbers = total(map(self._term, range(len(self.given))))
        label, formula = _("Density at {point}", point=self.name), r"p(x) = \sum_k \pi_k\, \phi_k(x)"
        return Worked(label, formula, numbers, np.exp(self.log_p), marks=[self.mark])

    def log_density(self) -> Expr:
        if not self.underflows:
            return ln(self._p)
        top = self.log_term(int(self.joint.argmax()))
        numbers = top + ln(total(exp(self.log_term(k) - top) for k in np.flatnonzero(np.isfinite(self.joint)).tolist()))
        formula = r"\ln p(x) = \ell_{\max} + \ln \sum_k e^{\ell_k - \ell_{\max}}"
        line = Worked(_("Log-density at {point}", point=self.name), formula, numbers, self.log_p, marks=[self.mark])
        return operand(self.log_p, lambda: line)

    def share(self, k: int) -> Worked:
        label = _("E-step {t}: share of component {k} at {point}", t=self.t + 1, k=k + 1, point=self.name)
        if not np.isfinite(self.joint[k]):
            return Worked(label, rf"\gamma_{k + 1} = \pi_{k + 1}", self.given[k].weight, 0.0, marks=self._marks(k))
        if self.underflows or self.logs[k] < _NO_TERM:
            formula, numbers = rf"e^{{\ell_{k + 1} - \ln p(x)}}", exp(self.log_term(k) - self.log_density())
        else:
            formula, numbers = rf"\frac{{\pi_{k + 1}\, \phi_{k + 1}(x)}}{{p(x)}}", frac(self._term(k), self._p)
        return Worked(label, rf"\gamma_{k + 1} = {formula}", numbers, self.gamma[k], marks=self._marks(k))

    def log_term(self, k: int) -> Expr:
        return operand(self.joint[k], partial(self.log_joint, k))

    def bayes_lines(self) -> list[Worked]:
        """For the two likeliest components."""
        first, *second = np.argsort(-self.gamma, kind="stable")[:2].tolist()
        asked = replace(self.share(first), ask=True)
        if self.underflows:
            return [asked]
        others = (replace(self.share(k), label=_("Component {k}", k=k + 1)) for k in second if self.logs[k] > _NO_TERM)
        return [replace(self.mixed(), label=_("Density at the probe")), asked, *others]

    @property
    def _p(self) -> Expr:
        return operand(np.exp(self.log_p), lambda: self._mixed)

    @lazy
    def _mixed(self) -> Worked:
        """Kept, as the densities are, since each of the point's shares opens to it."""
        return self.mixed()

    @lazy
    def _density(self) -> Callable[[int], Worked]:
        return cache(self.density)

    def _phi(self, k: int) -> float:
        return float(np.exp(self.logs[k]))

    def _squared(self, k: int) -> Expr:
        line = self.squared(k)
        return operand(line.result, lambda: line)

    def _term(self, k: int) -> Expr:
        return self.given[k].weight * operand(self._phi(k), partial(self._density, k))

    def _marks(self, k: int) -> list[Mark]:
        return [self.mark, f"centre {k}"]


class Working:
    def __init__(self, model: Model) -> None:
        self.model = model
        self.estimates = Estimates(model, self._share)
        self.given: Callable[[int], list[Given]] = cache(self._parameters)
        self._log_normals: Callable[[int], Floats] = cache(lambda t: self._logs(t, model.problem.X))
        self.row: Callable[[int, int], Point] = cache(self._row)
        self._share_line: Callable[[int, int, int], Worked] = cache(lambda t, i, k: self.row(t, i).share(k))

    def probe(self, t: int, at: Floats) -> Point:
        name = "({})".format(", ".join(map(fmt, at)))
        return self._point(
            t, name, setting("probe", plain(at), marks=["probe"]), "probe", self._logs(t, at[None])[:, 0]
        )

    def likelihood(self, t: int) -> Worked:
        problem = self.model.problem
        logs = self.model.steps[2 * t].posterior.log_densities - np.log(problem.scaler.sd).sum()
        numbers = long_sum(logs, lambda i: self.row(t, i).log_density(), marks=problem.rows)
        return Worked(likelihood_label(t), r"\ln L = \sum_i \ln p(x_i)", numbers, logs.sum(), marks=problem.rows)

    def expected(self, t: int, shares: int) -> Expr:
        """Q at the parameters after t M-steps, with the shares of those after `shares`."""
        gamma, joint = self.model.gamma(shares), self._log_normals(t) + log(self.model.weights(t))[:, None]

        def part(k: int) -> Worked:
            rows = np.flatnonzero(gamma[k] > _NO_SHARE)
            terms, marks = gamma[k, rows] * joint[k, rows], self.model.problem.rows[rows]
            numbers = long_sum(
                terms, lambda m: self._share(shares, rows[m], k) * self.row(t, rows[m]).log_term(k), marks=marks
            )
            formula = rf"Q_{k + 1} = \sum_i \gamma_{{i{k + 1}}} \ln (\pi_{k + 1} \phi_{k + 1}(x_i))"
            return Worked(_("Component {k}'s part of Q", k=k + 1), formula, numbers, terms.sum(), marks=[f"centre {k}"])

        return total(operand(expected_log(gamma[k], joint[k]), partial(part, k)) for k in self.model.components)

    def entropy(self, t: int) -> tuple[str, Expr]:
        gamma = self.model.gamma(t)
        rows, ks = np.nonzero(gamma.T > _NO_SHARE)

        def term(m: int) -> Expr:
            share = self._share(t, rows[m], ks[m])
            return share * ln(share)

        terms = gamma[ks, rows] * np.log(gamma[ks, rows])
        return r"-\sum_i \sum_k \gamma_{ik} \ln \gamma_{ik}", -long_sum(
            terms, term, marks=self.model.problem.rows[rows]
        )

    def _share(self, t: int, i: int, k: int) -> Expr:
        return operand(self.model.gamma(t)[k, i], partial(self._share_line, t, int(i), int(k)))

    def _row(self, t: int, i: int) -> Point:
        problem = self.model.problem
        name = problem.cells.name(i) if problem.row_names else _("row {row}", row=problem.cells.name(i))
        return self._point(t, name, problem.cells.x_row(i), int(problem.rows[i]), self._log_normals(t)[:, i])

    def _point(self, t: int, name: str, x: Expr, mark: Mark, logs: Floats) -> Point:
        joint = logs + log(self.model.weights(t))
        gamma, log_p = bayes_rule(joint[:, None])
        return Point(name, x, mark, t, self.given(t), logs, joint, gamma[:, 0], log_p.item())

    def _logs(self, t: int, X: Floats) -> Floats:
        scaler, params = self.model.problem.scaler, self.model.steps[2 * t].params
        logs: Floats = log_normals(scaler.apply(X).T, params.means, params.covariances) - np.log(scaler.sd).sum()
        return logs

    def _parameters(self, t: int) -> list[Given]:
        model, estimates = self.model, self.estimates

        def given(k: int, Sigma: Floats) -> Given:
            covariance = operand(plain(Sigma), cache(partial(estimates.covariance, t, k)))
            label, size = _("Determinant for component {k}", k=k + 1), np.linalg.det(Sigma)
            return Given(
                operand(model.weights(t)[k], cache(partial(estimates.weight, t, k))),
                operand(plain(model.means(t)[k]), cache(partial(estimates.mean, t, k))),
                covariance,
                operand(size, lambda: Worked(label, rf"\det \Sigma_{k + 1}", det(covariance), size)),
            )

        return [given(k, Sigma) for k, Sigma in enumerate(model.covariances(t))]
