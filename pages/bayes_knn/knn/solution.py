"""KNN as it is handed in: every distance, the ranking, and the vote or the mean."""

from byhand.i18n import N_, _, fmt
from byhand.lab import Method
from byhand.lab.brevity import short
from byhand.lab.outline import Block, Entry, Math, Outline, RowByRow, Section, Tabulated

from ..wording import NEW_CASE, verdict
from . import panels
from .sweep import voted_on
from .working import Working

_MOST_RANKED = 30  # of more rows, the ranking stops soon after the k-th
_BEYOND = 3
_TIE = 1e-9
DISTANCES = {
    "euclidean": N_("Distances are Euclidean: the root of the sum of squared differences."),
    "manhattan": N_("Distances are Manhattan: the sum of absolute differences."),
    "chebyshev": N_("Distances are Chebyshev: the largest absolute difference."),
}


_ASKS = ("query", "n_neighbors", "metric", "weights", "scale", "spread")
_NAMED = {"n_neighbors": ("k",), "query": NEW_CASE}
METHODS = (
    Method(
        id="knn",
        title=N_("KNN, for classes"),
        hint=N_("Type the table, with the class in its last column, then k and the new case."),
        example=N_("""x1, x2, x3, class
1, 2, 0, A
2, 0, 1, A
3, 3, 1, A
4, 3, 3, B
5, 1, 2, B
6, 4, 2, B
k = 3
new = (3, 2, 2)"""),
        task="classification",
        settings={"n_neighbors": 3, "scale": False},
        asks=_ASKS,
        named=_NAMED,
    ),
    Method(
        id="knn-regression",
        title=N_("KNN, for a number"),
        hint=N_("Type the table, with the number to predict in its last column, then k and the new case."),
        example=N_("""rooms, age, price
2, 10, 150
3, 4, 240
3, 8, 210
4, 2, 330
5, 7, 360
k = 3
new = (4, 5)"""),
        task="regression",
        settings={"n_neighbors": 3, "scale": False},
        asks=_ASKS,
        named=_NAMED,
    ),
)


def outline(working: Working) -> Outline:
    problem, cells, k = working.problem, working.problem.cells, working.k
    count = len(problem.y)
    rows, apart = working.ranked(count if count <= _MOST_RANKED else k + _BEYOND)
    values = [f"{short(name)} = {fmt(value, 10)}" for name, value in zip(problem.features, working.at, strict=True)]
    case = _("The new case has {values}.", values=values)

    def distances() -> list[Block]:
        header = [Math(working.distance(0).formula)]
        if len(rows) == count:
            return [RowByRow("", header, cells, lambda i: [working.distance(i)])]
        body: list[list[Entry]] = [[cells.name(i), working.distance(i)] for i in rows]
        said = _("All {n} distances are worked out in this way. The nearest {k} are written out.", n=count, k=len(rows))
        return [Tabulated("", [problem.row_heading, *header], body), said]

    def ranking() -> list[Block]:
        body: list[list[Entry]] = [
            [place, cells.name(i), working.distance(i).ref, working.target(i)] for place, i in enumerate(rows, 1)
        ]
        chosen = [(place, j) for place in range(k) for j in range(4)]
        blocks: list[Block] = [
            Tabulated("", [_("ranking"), problem.row_heading, Math("d"), problem.target], body, chosen=chosen)
        ]
        blocks.append(_("With k = {k}, the neighbours are rows {rows}.", k=k, rows=[*map(cells.name, rows[:k])]))
        if k < count and apart[k] <= apart[k - 1] * (1 + _TIE):
            template = N_("Row {out} is as near as row {row}. It comes later in the table, so it is left out.")
            blocks.append(_(template, out=cells.name(rows[k]), row=cells.name(rows[k - 1])))
        return [*blocks, panels.leading(working)]

    def answer() -> list[Block]:
        if problem.task == "regression":
            return [case, working.answer()]
        return [case, _winner(working), working.answer()]

    last = Section(_("The vote") if problem.classes else _("The neighbours' mean"), lambda: _combined(working))
    sections = [Section(_("Distances"), distances), Section(_("Nearest first"), ranking), last]
    return Outline(sections, answer, givens=[case], conventions=_conventions(working))


def _winner(working: Working) -> str:
    return verdict([working.problem.classes[c] for c in voted_on(working.problem)], working.near.output)


def _combined(working: Working) -> list[Block]:
    problem, rows = working.problem, working.near.rows
    blocks: list[Block] = []
    if working.is_weighted:
        body: list[list[Entry]] = [
            [problem.cells.name(i), working.weight(m), working.target(i)] for m, i in enumerate(rows)
        ]
        blocks += [
            Tabulated("", [problem.row_heading, Math(working.weight(0).formula), problem.target], body),
            working.all_weights(),
        ]
    if problem.task == "regression":
        return [*blocks, working.answer()]
    tally: list[list[Entry]] = []
    for c in voted_on(problem):
        voters = rows[problem.y[rows] == c]
        votes = working.near.weights[problem.y[rows] == c].sum() if working.is_weighted else len(voters)
        tally.append(
            [problem.classes[c], _("{names}", names=[*map(problem.cells.name, voters)]), votes, working.share(c)]
        )
    voters_are = _("neighbours' rows") if problem.is_numbered else _("neighbours")
    header = [problem.target, voters_are, _("votes"), _("share of the vote")]
    chosen = [(voted_on(problem).index(working.winner), j) for j in range(len(header))]
    return [*blocks, Tabulated("", header, tally, chosen=chosen), _winner(working)]


def _conventions(working: Working) -> list[str]:
    problem = working.problem
    said = [_(DISTANCES[working.model.metric])]
    if problem.scaled:
        template = N_(
            "The new case is standardised with the table's means and standard deviations, which divide by {n}."
        )
        said.append(_(template, n="n − 1" if problem.scaler.ddof else "n"))
    else:
        said.append(_("The columns keep their own units."))
    if working.is_weighted:
        said.append(_("A neighbour's weight is 1 / distance. Any at distance 0 share all of the weight."))
    else:
        said.append(_("Every neighbour has the same weight."))
    said.append(_("Of equally distant rows, the earlier one is taken."))
    return [*said, _("A tie goes to the first class.")] if problem.classes else said
