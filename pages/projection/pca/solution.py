"""PCA as it is handed in, from a table or from a given matrix."""

from collections.abc import Callable
from itertools import combinations_with_replacement

from byhand.i18n import N_, _, fmt
from byhand.lab import Panel
from byhand.lab.outline import Block, Entry, Math, Outline, RowByRow, Section, Tabulated, Undrawn

from .analysis import Analysis
from .eigen import MOST_STACKED, Eigen

_MOST_WORKED = 6  # columns whose covariances are written out one by one
_MOST_LISTED = 12  # columns, and components, in a table
_TYPED_DIGITS = 10
_SIGNS = {
    "largest": N_("Each direction has length 1, and its largest entry in size is positive: the first, if two are."),
    "first": N_("Each direction has length 1, and its first entry other than 0 is positive."),
}
_LOADING = N_("A loading is the correlation of a column with a component.")


def table_outline(analysis: Analysis, kept: int, sign: str, picture: Callable[[], Panel]) -> Outline:
    eigen, cells = analysis.eigen, analysis.problem.cells
    columns, components = range(min(eigen.d, _MOST_LISTED)), range(min(kept, _MOST_LISTED))
    names = eigen.names[: len(columns)]

    def centring() -> list[Block]:
        table = RowByRow(_("Centred rows"), names, cells, lambda i: [analysis.centring(i, j) for j in columns])
        return [*map(analysis.mean_line, columns), table]

    def covariance() -> list[Block]:
        pairs = combinations_with_replacement(columns[:_MOST_WORKED], 2)
        lines: list[Block] = [analysis.covariance(a, b) for a, b in pairs]
        if eigen.d > _MOST_WORKED:
            return [*lines, _("The entries of the other columns are found in the same way.")]
        return [*lines, eigen.matrix()]

    def scores() -> list[Block]:
        header = [f"PC{k + 1}" for k in components]
        return [RowByRow(_("Scores"), header, cells, lambda i: [analysis.score(i, k) for k in components])]

    def reconstruction() -> list[Block]:
        table = RowByRow(_("Rebuilt rows"), names, cells, lambda i: [analysis.rebuilding(i, j, kept) for j in columns])
        return [_("From the mean, go along each direction that is kept by the row's score."), table, eigen.lost(kept)]

    sections = [] if analysis.problem.scaled else [Section(_("Centring"), centring)]
    sections += [Section(eigen.title, covariance), *_spectrum(eigen, kept), Section(_("Scores"), scores)]
    if kept < eigen.d:
        sections.append(Section(_("Reconstruction"), reconstruction))
    conventions = [
        _("Variances and covariances divide by {n}.", n="n − 1" if analysis.ddof else "n"),
        _(_SIGNS[sign]),
        _("Components kept: {k}.", k=kept),
    ]
    return Outline(sections, lambda: [*_answer(eigen, kept), *scores(), Undrawn(picture)], conventions=conventions)


def matrix_outline(given: Eigen, eigen: Eigen, kept: int, sign: str) -> Outline:
    """`eigen` is the given matrix, or its correlations."""
    columns, components = range(min(eigen.d, _MOST_LISTED)), range(min(kept, _MOST_LISTED))

    def correlations() -> list[Block]:
        pairs = combinations_with_replacement(columns[:_MOST_WORKED], 2)
        return [
            *(given.correlation(a, b) for a, b in pairs if a != b and given.S[a, a] * given.S[b, b]),
            eigen.matrix(),
        ]

    def loadings() -> list[Block]:
        header = ["", *(f"PC{k + 1}" for k in components), _("communality")]
        rows: list[list[Entry]] = [
            [eigen.names[j], *(eigen.loading(k, j) for k in components), eigen.communality(kept, j)] for j in columns
        ]
        return [_("A column's communality is the share of its variance that is kept."), Tabulated("", header, rows)]

    entries = [[name, *(fmt(x, _TYPED_DIGITS) for x in row)] for name, row in zip(given.names, given.S, strict=True)]
    stated = Tabulated(given.title, [Math(given.letter), *given.names], entries)
    sections = [] if eigen is given else [Section(eigen.title, correlations)]
    sections += [*_spectrum(eigen, kept), Section(_("Loadings"), loadings)]
    conventions = [_(_SIGNS[sign]), _(_LOADING), _("Components kept: {k}.", k=kept)]
    if eigen is not given:
        conventions.insert(0, _("First turn the covariances into correlations."))
    return Outline(sections, lambda: _answer(eigen, kept), givens=[stated], conventions=conventions)


def _spectrum(eigen: Eigen, kept: int) -> list[Section]:
    every = range(min(eigen.d, _MOST_LISTED))

    def eigenvalues() -> list[Block]:
        values = [*map(eigen.eigenvalue, every)]
        if eigen.d == 2:
            return [eigen.equation(), eigen.trace, eigen.determinant, eigen.discriminant, *values]
        said = _("The eigenvalues are the roots of a polynomial of degree {d}, and are found numerically.", d=eigen.d)
        return [said, *values, eigen.trace]

    def directions() -> list[Block]:
        said = _("For each eigenvalue, solve ({matrix} − λI) v = 0 and divide v by its length.", matrix=eigen.letter)
        return [said, *_directions(eigen, eigen.d if eigen.d <= MOST_STACKED else kept)]

    def shares() -> list[Block]:
        return [*map(eigen.share, every), *([eigen.cumulative(kept)] if kept > 1 else [])]

    titled = {_("Eigenvalues"): eigenvalues, _("Directions"): directions, _("Explained variance"): shares}
    return [Section(title, blocks) for title, blocks in titled.items()]


def _directions(eigen: Eigen, count: int) -> list[Block]:
    if eigen.d <= MOST_STACKED:
        return [*map(eigen.direction, range(count))]
    components = range(min(count, _MOST_LISTED))
    rows: list[list[Entry]] = [
        [name, *(eigen.weight(k, j) for k in components)] for j, name in enumerate(eigen.names[:_MOST_LISTED])
    ]
    return [Tabulated("", ["", *(Math(f"v_{{{k + 1}}}") for k in components)], rows)]


def _answer(eigen: Eigen, kept: int) -> list[Block]:
    return [*map(eigen.eigenvalue, range(kept)), *_directions(eigen, kept), eigen.cumulative(kept)]
