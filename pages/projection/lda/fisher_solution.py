"""Fisher's direction as it is handed in."""

from byhand.engine.arrays import Floats
from byhand.i18n import N_, _, fmt
from byhand.lab import Method, Problem
from byhand.lab.outline import Block, Math, Outline, RowByRow, Section, Undrawn

from ...bayes_knn.wording import NEW_CASE
from .fisher_frames import Shown

METHOD = Method(
    id="fisher",
    title=N_("Fisher's direction (LDA)"),
    hint=N_("Type points of two classes, with the class in the last column. You can add a new case."),
    example="x1, x2, y\n1, 2, A\n2, 2, A\n3, 5, A\n4, 2, B\n6, 3, B\n5, 4, B\nnew = (4, 4)",
    asks=("probe", "within", "towards"),
    named={"probe": NEW_CASE},
)


def new_case(problem: Problem, at: Floats) -> str:
    values = [f"{name} = {fmt(value, 12)}" for name, value in zip(problem.features, at, strict=True)]
    return _("The new case has {values}.", values=values)


def outline(shown: Shown, *, has_case: bool) -> Outline:
    fisher, moments = shown.fisher, shown.fisher.moments
    problem = moments.problem

    def means() -> list[Block]:
        return [line for k in (0, 1) for line in (*(moments.mean_line(k, j) for j in (0, 1)), moments.mean_vector(k))]

    def within() -> list[Block]:
        blocks: list[Block] = []
        for k in (0, 1):
            blocks += [*(moments.scatter_line(k, a, b, fisher.ddof) for a, b in moments.pairs), fisher.class_scatter(k)]
        return [*blocks, fisher.within]

    def direction() -> list[Block]:
        said = _("The criterion J is largest along the inverse of the within-class scatter times d.")
        return [
            said,
            fisher.determinant,
            fisher.inverse,
            fisher.weights,
            fisher.size,
            fisher.unit_weights,
            fisher.largest,
        ]

    def projections() -> list[Block]:
        table = RowByRow(
            "",
            [problem.target, Math(r"w^\top x"), _("side")],
            problem.cells,
            lambda i: [
                moments.name(moments.codes[i]),
                fisher.row_place(i),
                moments.name(int(fisher.side(fisher.cut.z[i]))),
            ],
        )
        wrong = _("Rows on the wrong side of the threshold: {wrong} of {n}.", wrong=len(shown.wrong), n=len(problem.y))
        picture = Undrawn(lambda: shown.boundary(with_case=has_case))
        return [fisher.centre(0), fisher.centre(1), fisher.threshold, table, wrong, picture]

    def answer() -> list[Block]:
        case: list[Block] = [shown.case, _("The prediction is class {name}.", name=shown.verdict)]
        return [fisher.weights, fisher.threshold, *(case if has_case else [])]

    sections = [
        Section(_("Class means"), means),
        Section(_("Within-class scatter"), within),
        Section(_("Between-class scatter"), lambda: [fisher.gap, fisher.between]),
        Section(_("Fisher's direction"), direction),
        Section(_("Projections"), projections),
    ]
    if fisher.ddof is None:
        divided = _("A class's scatter is a sum over its rows, and is not divided by their number.")
    else:
        divided = _("A class's scatter is its covariance, which divides by {n}.", n="n − 1" if fisher.ddof else "n")
    conventions = [
        _("Class 1 is {a}, and class 2 is {b}.", a=moments.name(0), b=moments.name(1)),
        divided,
        _(
            "d is the mean of class {a} less that of class {b}. w is the inverse of the within-class scatter times d, "
            "and is not rescaled.",
            a=moments.name(fisher.towards),
            b=moments.name(1 - fisher.towards),
        ),
        _("The threshold is midway between the projected means."),
        _("A tie goes to the first class."),
    ]
    return Outline(sections, answer, givens=[new_case(problem, shown.at)] * has_case, conventions=conventions)
