"""One row's prediction, in each model's own terms. The model is the one that did not train on that row."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.trees.rules import condition_of
from byhand.i18n import _, fmt
from byhand.lab import Frame, Sheet, Worked
from byhand.lab.arithmetic import Expr, exp, frac, num, total
from byhand.lab.layouts import ABREAST
from byhand.lazy import lazy

from .validation import Fitted

Explained = tuple[Sheet, list[Worked]]

_TERMS_SHOWN = 4


@dataclass(frozen=True, eq=False)
class Case:
    fitted: Fitted
    row: int  # of the study

    @lazy
    def x(self) -> Floats:
        fold = self.fitted.fold
        return fold.X_test.compress(fold.test == self.row, axis=0)

    @property
    def model(self) -> Any:
        return self.fitted.model

    @lazy
    def predicted(self) -> Any:
        return self.fitted.predict(self.x).predicted[0]

    @property
    def k(self) -> int:
        """The predicted class, among those that the model knows."""
        return int(np.searchsorted(self.model.classes_, self.predicted))

    @property
    def classes(self) -> list[str]:
        return [self.fitted.study.classes[k] for k in getattr(self.model, "classes_", ())]

    @property
    def features(self) -> list[str]:
        return [name for name, _source in self.fitted.fold.preparation.encoder.outputs]

    def target(self, value: Any) -> Any:
        return self.fitted.study.classes[value] if self.classes else value

    def cell(self, j: int) -> Any:
        """Feature j of the row, in the user's terms, after any filling."""
        preparation = self.fitted.fold.preparation
        cell = preparation.encoder.named(preparation.scaler.undo(self.x))[0, j]
        return _("new value") if cell is None else cell


def explain(fitted: Fitted, row: int) -> Frame:
    case, study = Case(fitted, row), fitted.study
    sheet, worked = _EXPLAINERS[fitted.entrant.id](case)
    cells = study.frame.iloc[[row]]
    rows = [
        [name, _("missing") if v.isna().all() else v.iloc[0] if v.dtype.kind in "iuf" else str(v.iloc[0])]
        for name, v in cells.items()
    ]
    own = Sheet(_("Row {row}", row=study.rows[row] + 1), [_("Column"), _("Value")], rows)
    caption = _(
        "Predicted: {predicted}. Actual: {actual}.",
        predicted=case.target(case.predicted),
        actual=case.target(study.y[row]),
    )
    return Frame([own, sheet], caption, worked, layout=ABREAST)


def _sum(terms: Sequence[Expr | float], values: Floats) -> Expr:
    rest = [num(values[_TERMS_SHOWN:].sum(), _("{n} more", n=len(values) - _TERMS_SHOWN))] * (
        len(values) > _TERMS_SHOWN
    )
    return total([*terms[:_TERMS_SHOWN], *rest])


def _probability(case: Case, scores: Floats) -> Worked:
    """From one log odds, or from a score for each class."""
    probabilities, names = case.model.predict_proba(case.x)[0], {"c": case.classes[1 if len(scores) == 1 else case.k]}
    if len(scores) == 1:
        return Worked(
            "", r"P(\text{@c}) = \frac{1}{1 + e^{-f}}", frac(1, 1 + exp(-num(scores[0]))), probabilities[1], names=names
        )
    gaps = np.sort(scores - scores.max())[::-1]
    numbers = frac(1, _sum([exp(gap) for gap in gaps], np.exp(gaps)))
    return Worked("", r"P(\text{@c}) = 1 / \sum_k e^{f_k - f}", numbers, probabilities[case.k], names=names)


def _baseline(case: Case) -> Explained:
    y = case.fitted.study.y[case.fitted.fold.train]
    title = _("The features are ignored")
    if not case.classes:
        line = Worked(_("Mean of the training rows"), r"\bar y", frac(y.sum(), len(y)), case.predicted)
        return Sheet(title, [_("training rows"), _("sum")], [[len(y), y.sum()]]), [line]
    counts = np.bincount(y)[case.model.classes_].tolist()
    line = Worked(_("Share of the commonest class"), "", frac(counts[case.k], len(y)), case.model.shares_[case.k])
    return Sheet(
        title, [_("Class"), _("training rows")], list(zip(case.classes, counts, strict=True)), highlight=[case.k]
    ), [line]


def _linear(case: Case) -> Explained:
    model, x = case.model, case.x[0]
    weights, intercepts = np.atleast_2d(model.coef_), np.atleast_1d(model.intercept_)
    scores = np.ravel(model.decision_function(case.x)) if case.classes else np.array([case.predicted])
    k = case.k if len(weights) > 1 else 0
    w, order = weights[k], np.argsort(-np.abs(weights[k] * x), kind="stable")
    rows = [[case.features[j], case.cell(j), x[j], w[j], w[j] * x[j]] for j in order]
    title = (
        _("Terms of the score for {name}", name=case.classes[k if len(weights) > 1 else 1])
        if case.classes
        else _("Terms of the sum")
    )
    sheet = Sheet(title, [_("Column"), _("Value"), _("standardised, z"), "w", "w · z"], rows)
    numbers = _sum([num(w[j]) * x[j] for j in order], (w * x)[order]) + num(intercepts[k], "b")
    return sheet, [
        Worked("", r"f = \sum_j w_j z_j + b", numbers, scores[k]),
        *([_probability(case, scores)] if hasattr(model, "predict_proba") else []),
    ]


def _quadratic(case: Case) -> Explained:
    model = case.model
    gaps, covariances = case.x[0] - model.means_, np.array(model.covariance_)
    squares = (gaps * np.linalg.solve(covariances, gaps[..., None])[..., 0]).sum(axis=1)
    volumes, priors = np.linalg.slogdet(covariances)[1], np.log(model.priors_)
    scores, k = priors - volumes / 2 - squares / 2, case.k
    rows = list(zip(case.classes, priors, volumes, squares, scores, strict=True))
    title = _("Each class's score. D is the Mahalanobis distance to its mean")
    sheet = Sheet(title, [_("Class"), "ln π", "ln |Σ|", "D²", "f"], rows, highlight=[k])
    numbers = num(priors[k]) - frac(volumes[k], 2) - frac(squares[k], 2)
    line = Worked("", r"f = \ln \pi - \tfrac12 \ln |\Sigma| - \tfrac12 D^2", numbers, scores[k])
    return sheet, [line, _probability(case, scores)]


def _network(case: Case) -> Explained:
    network = case.model if case.classes else case.model.network
    (into, out_of), (hidden_biases, biases) = network.coefs_, network.intercepts_
    sums = case.x[0] @ into + hidden_biases
    h, k = np.maximum(sums, 0), case.k if len(biases) > 1 else 0
    w, scores = out_of[:, k], h @ out_of + biases
    order = np.argsort(-np.abs(w * h), kind="stable")
    rows = [[int(j) + 1, sums[j], h[j], w[j], w[j] * h[j]] for j in order]
    header = [_("hidden unit"), "z", "h = max(0, z)", "w", "w · h"]
    numbers = _sum([num(w[j]) * h[j] for j in order], (w * h)[order]) + num(biases[k], "b")
    if case.classes:
        last = _probability(case, scores)
    else:
        in_units = num(case.model.mean_) + num(case.model.sd_) * scores[0]
        last = Worked(_("In the target's units"), r"\hat y = \bar y + s f", in_units, case.predicted)
    line = Worked("", r"f = \sum_j w_j h_j + b", numbers, scores[k])
    return Sheet(_("What each hidden unit adds"), header, rows), [line, last]


def _svm(case: Case) -> Explained:
    """The predicted class's closest duel."""
    duels = [(m, float(m.scores(case.x)[0])) for m in case.model.machines_ if case.k in (m.positive, m.negative)]
    machine, score = min(duels, key=lambda duel: duel[1] if duel[0].positive == case.k else -duel[1])
    fold, study = case.fitted.fold, case.fitted.study
    similar = machine.kernel(case.x - machine.centre, fold.X[machine.support] - machine.centre)[0]
    terms = machine.beta * similar
    order = np.argsort(-np.abs(terms), kind="stable")
    supports = fold.train[machine.support]
    rows = [
        [study.rows[supports[i]] + 1, case.target(study.y[supports[i]]), machine.beta[i], similar[i], terms[i]]
        for i in order[:50]
    ]
    title = _(
        "Support vectors that pull most: {plus} (+) against {minus} (−)",
        plus=case.classes[machine.positive],
        minus=case.classes[machine.negative],
    )
    numbers = _sum([num(machine.beta[i]) * similar[i] for i in order[:_TERMS_SHOWN]], terms[order]) + num(
        machine.solution.b, "b"
    )
    line = Worked("", r"f = \sum_i \alpha_i y_i K(x_i, x) + b", numbers, score)
    return Sheet(title, [_("row"), _("Class"), "α · y", "K", "α · y · K"], rows), [line]


def _tree(case: Case) -> Explained:
    model, tree = case.model, case.model.tree_
    row = case.fitted.as_input(case.x)
    path = tree.decision_path(model.coding_.encode(row)[0])
    scaler = case.fitted.fold.preparation.scaler

    def test(node: int) -> str:
        met = condition_of(tree, node)
        j, name = met.feature, case.features[met.feature]
        if met.levels is not None:
            return f"{name} = {case.cell(j)}"
        if name != case.fitted.fold.preparation.encoder.outputs[j][1]:  # a 0/1 column
            return name if met.low > -np.inf else _("not {name}", name=name)
        sign, bound = (">", met.low) if met.low > -np.inf else ("≤", met.high)
        return f"{name} = {fmt(case.cell(j), 6)} {sign} {fmt(bound * scaler.sd[j] + scaler.mean[j], 6)}"

    rows = [
        [
            test(node) if i else _("all training rows"),
            int(tree.n_rows[node]),
            *(tree.totals[node] if case.classes else tree.value[node]),
        ]
        for i, node in enumerate(path)
    ]
    header = [_("Test passed"), _("Rows"), *(case.classes or [_("mean")])]
    end = path[-1]
    if case.classes:
        k = int(tree.value[end].argmax())
        numbers = frac(tree.totals[end, k], tree.weight[end]) if tree.weight[end] else None
        line = Worked(
            _("Where the path ends"), r"P(\text{@c})", numbers, tree.value[end, k], names={"c": case.classes[k]}
        )
    else:
        line = Worked(_("Where the path ends"), r"\bar y", frac(tree.totals[end, 1], tree.weight[end]), case.predicted)
    return Sheet(_("The path through the tree"), header, rows, highlight=[len(rows) - 1]), [line]


def _forest(case: Case) -> Explained:
    terms = case.model.sum_.terms(case.x)[:, 0]
    own = terms[:, case.k if case.classes else 0]
    result = np.ravel(case.model.response(case.x)[0])[case.k if case.classes else 0]
    line = Worked(
        _("Mean over the trees"), r"\frac{1}{M} \sum_m T_m(x)", frac(_sum(own.tolist(), own), len(own)), result
    )
    if not case.classes:
        return Sheet(_("Each tree's prediction"), [_("Tree"), _("predicted")], list(enumerate(own, 1))), [line]
    votes = np.bincount(terms.argmax(axis=1), minlength=len(case.classes)).tolist()
    rows = list(zip(case.classes, votes, terms.mean(axis=0), strict=True))
    return Sheet(_("The trees' votes"), [_("Class"), _("votes"), _("mean probability")], rows, highlight=[case.k]), [
        line
    ]


def _adaboost(case: Case) -> Explained:
    terms = case.model.sum_.terms(case.x)[:, 0]
    rows = [[m + 1, case.classes[term.argmax()], term.max()] for m, term in enumerate(terms)]
    totals, lines = case.model.total(case.x)[0], []
    for k in np.argsort(-totals, kind="stable")[:2]:
        cast = terms[terms[:, k] > 0, k]
        lines.append(
            Worked(_("Votes for {name}", name=case.classes[k]), r"\sum \alpha_m", _sum(cast.tolist(), cast), totals[k])
        )
    return Sheet(_("Each stump's weighted vote"), [_("Tree"), _("Class"), "α"], rows), lines


def _boosting(case: Case) -> Explained:
    parts, totals = case.model.sum_, case.model.total(case.x)[0]
    k = case.k if len(totals) > 1 else 0
    terms, sums = parts.terms(case.x)[:, 0, k], parts.staged(case.x)[:, 0, k]
    rows = [[0, None, sums[0]], *([m + 1, term, sums[m + 1]] for m, term in enumerate(terms))]
    title = (
        _("The boosting sum for {name}", name=case.classes[k if len(totals) > 1 else 1])
        if case.classes
        else _("The boosting sum")
    )
    line = Worked("", r"f = F_0 + \sum_m \eta\, T_m(x)", _sum([sums[0], *terms], np.append(sums[0], terms)), totals[k])
    return Sheet(title, [_("Tree"), "η · T", _("sum so far")], rows), [
        line,
        *([_probability(case, totals)] if case.classes else []),
    ]


def _neighbours(case: Case) -> Explained:
    near, study = case.model.explain(case.x[0]), case.fitted.study
    found = case.fitted.fold.train[near.rows]
    rows = [
        [study.rows[i] + 1, distance, case.target(study.y[i])]
        for i, distance in zip(found, near.distances, strict=True)
    ]
    if case.classes:
        line = Worked(
            _("Votes for {name}", name=case.classes[case.k]),
            "",
            frac(int(np.sum(study.y[found] == case.predicted)), len(found)),
            near.output[case.k],
        )
    else:
        line = Worked(
            _("Mean of the neighbours"),
            "",
            frac(_sum(study.y[found].tolist(), study.y[found]), len(found)),
            case.predicted,
        )
    return Sheet(_("The nearest training rows"), [_("row"), _("distance, standardised"), study.target], rows), [line]


def _bayes(case: Case) -> Explained:
    evidence = case.model.explain(case.x[0].tolist())
    logs, sums = evidence.log_factors, evidence.log_products[:, -1]
    labels = [
        _("prior"),
        *(_("{name} = {value}", name=name, value=case.cell(j)) for j, name in enumerate(case.features)),
    ]
    rows = [[label, *np.exp(column)] for label, column in zip(labels, logs.T, strict=True)]
    title = _("The Bayes factors (densities are of standardised values)")
    own = logs[case.k]
    line = Worked(
        _("Log of the product for {name}", name=case.classes[case.k]),
        r"f = \ln P(c) + \sum_j \ln p(x_j \mid c)",
        _sum(own.tolist(), own),
        sums[case.k],
    )
    return Sheet(title, [_("Factor"), *case.classes], rows), [line, _probability(case, sums)]


def _stacking(case: Case) -> Explained:
    meta, said = case.model.final_estimator_, case.model.transform(case.x)[0]
    k, scores = case.k if len(meta.coef_) > 1 else 0, np.ravel(meta.decision_function([said]))
    members = (_("Logistic regression"), _("Decision tree (CART)"), _("Nearest neighbours"))
    about = case.classes if len(meta.coef_) > 1 else case.classes[1:]
    labels = [f"{member}: P({name})" for member in members for name in about]
    w = meta.coef_[k]
    sheet = Sheet(
        _("What the base models say, and how the meta-model weighs it"),
        [_("Model"), "p", "w", "w · p"],
        list(zip(labels, said, w, w * said, strict=True)),
    )
    numbers = _sum([num(a) * b for a, b in zip(w, said, strict=True)], w * said) + num(meta.intercept_[k], "b")
    return sheet, [Worked("", r"f = \sum_j w_j p_j + b", numbers, scores[k]), _probability(case, scores)]


_EXPLAINERS = (
    {"baseline": _baseline, "svm": _svm, "forest": _forest, "adaboost": _adaboost, "knn": _neighbours}
    | {"bayes": _bayes, "stacking": _stacking, "gbdt": _boosting, "xgboost": _boosting}
    | {"qda": _quadratic, "network": _network}
    | dict.fromkeys(("logistic", "lda", "perceptron", "linear", "ridge", "lasso"), _linear)
    | dict.fromkeys(("tree", "id3", "c45"), _tree)
)
