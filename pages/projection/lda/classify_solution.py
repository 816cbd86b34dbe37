"""A new case classified by LDA or QDA, as it is handed in."""

from dataclasses import replace

from byhand.i18n import N_, _
from byhand.lab import Method, Panel
from byhand.lab.outline import Block, Outline, Section

from ...bayes_knn.wording import NEW_CASE, verdict
from .fisher_solution import new_case
from .scores import Scores

_MOST_CLASSES = 8  # of more, only the likeliest are written out

_LINEAR = Method(
    id="lda",
    title=N_("LDA, as a classifier"),
    hint=N_("Type one or two numeric columns, with the class in the last column, and add the new case."),
    example="x1, x2, y\n1, 2, A\n2, 2, A\n3, 5, A\n4, 2, B\n6, 3, B\n5, 4, B\n5, 3, B\nnew = (4, 4)",
    settings={"model": "lda", "variance": "n-1"},
    asks=("probe", "variance", "priors"),
    named={"probe": NEW_CASE},
)
METHODS = (_LINEAR, replace(_LINEAR, id="qda", title=N_("QDA"), settings={"model": "qda", "variance": "n-1"}))


def outline(scores: Scores, picture: Panel, *, has_case: bool) -> Outline:
    normals, moments = scores.normals, scores.moments
    classes = sorted(scores.ranking[:_MOST_CLASSES])

    def estimates() -> list[Block]:
        blocks: list[Block] = []
        for k in classes:
            blocks += [scores.prior(k), *(moments.mean_line(k, j) for j in moments.columns)]
        return blocks

    def covariances() -> list[Block]:
        if normals.kind != "lda":
            return [line for k in classes for line in scores.spread(k).lines]
        return [*(moments.scatter_line(k, a, b) for k in classes for a, b in moments.pairs), *scores.spread(0).lines]

    def discriminants() -> list[Block]:
        parts = (scores.slopes, scores.height) if scores.is_linear else (scores.distance,)
        return [line for k in classes for line in (*(part(k) for part in parts), scores.scores[k])]

    def answer() -> list[Block]:
        said = verdict([*map(moments.name, range(normals.count))], scores.posteriors)
        return [*(scores.scores[k] for k in classes), said, scores.posterior(scores.ranking[0])]

    sections = [
        Section(_("Priors and means"), estimates),
        Section(_("Pooled covariance") if normals.kind == "lda" else _("Each class's covariance"), covariances),
        Section(_("Discriminant scores"), discriminants),
        Section(_("Posteriors"), lambda: [*map(scores.posterior, classes), picture]),
    ]
    givens = [new_case(moments.problem, scores.at)]
    if not has_case:
        givens.insert(0, _("No new case is given, so one of the rows stands in for it."))
    return Outline(sections, answer, givens=givens, conventions=_conventions(scores))


def _conventions(scores: Scores) -> list[str]:
    normals = scores.normals
    if normals.kind == "lda":
        template = N_("The K classes are normal with one covariance: their scatters added up, and divided by {n}.")
        said = [_(template, n="n − K" if normals.ddof else "n")]
    else:
        template = N_("Each class is normal with a covariance of its own, which divides by {n} for a class of n rows.")
        said = [_(template, n="n − 1" if normals.ddof else "n")]
    if normals.kind == "bayes":
        said.append(_("Within a class, the columns are taken to be independent."))
    if normals.has_equal_priors:
        said.append(_("The priors are equal."))
    else:
        said.append(_("The prior is each class's share of the rows, with no smoothing."))
    if scores.is_linear:
        said.append(_("The score of a class is δ = xᵀΣ⁻¹μ − ½ μᵀΣ⁻¹μ + ln π."))
    else:
        said.append(_("The score of a class is δ = −½ (x − μ)ᵀΣ⁻¹(x − μ) − ½ ln |Σ| + ln π."))
    if normals.count > _MOST_CLASSES:
        said.append(_("Only the {k} likeliest classes are written out.", k=_MOST_CLASSES))
    return [*said, _("A tie goes to the first class.")]
