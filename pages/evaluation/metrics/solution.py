"""The full solutions, as they are handed in."""

from collections.abc import Callable, Sequence

import numpy as np

from byhand.i18n import _
from byhand.lab import Panel, Worked
from byhand.lab.outline import Block, Entry, Math, Outline, Section, Tabulated

from .areas import Areas
from .crossing import MEASURES, Crossing
from .panels import cut_lanes
from .scored import Scored
from .tally import COUNTS, Tally

_MOST_LISTED = 30


def _measures(tally: Tally, beta: float) -> list[Section]:
    return [
        Section(_("Accuracy"), lambda: [tally.accuracy()]),
        Section(_("Precision, recall and their F score"), lambda: _main(tally, beta)[1:]),
        Section(_("Among the negative rows"), lambda: [tally.specificity(), tally.false_positive_rate()]),
    ]


def _main(tally: Tally, beta: float) -> list[Worked]:
    return [tally.accuracy(), tally.precision(), tally.recall(), tally.f_score(beta)]


def threshold_outline(scored: Scored, threshold: float, beta: float) -> Outline:
    tally, cells = scored.tally(threshold), scored.problem.cells

    def sorted_out() -> list[Block]:
        sides = scored.sides(threshold)
        rows: list[list[Entry]] = [
            [
                cells.name(i),
                float(scored.score[i]),
                scored.name if scored.positive[i] else scored.other,
                scored.name if scored.score[i] >= threshold else scored.other,
                next(symbol for symbol, held in sides.items() if held[i]),
            ]
            for i in range(min(len(scored.score), _MOST_LISTED))
        ]
        header = [scored.problem.row_heading, scored.column, _("actual"), _("predicted"), _("cell")]
        title = _("The first {n} rows", n=len(rows)) if len(rows) < len(scored.score) else ""
        return [Tabulated(title, header, rows), cut_lanes(scored, threshold)]

    sections = [
        Section(_("Predict each row"), sorted_out),
        Section(_("Count the confusion matrix"), lambda: [*map(tally.count, COUNTS)]),
        *_measures(tally, beta),
    ]
    conventions = [*scored.conventions, _("The threshold is {t}.", t=threshold)]
    return Outline(sections, lambda: [scored.which_positive, *_main(tally, beta)], conventions=conventions)


def roc_outline(areas: Areas, curves: Callable[[], Sequence[Panel]]) -> Outline:
    scored = areas.scored
    cuts = scored.cuts(_MOST_LISTED + 1)[1:]
    title = _("{k} of the {n} thresholds", k=len(cuts), n=scored.last) if len(cuts) < scored.last else ""

    def point(k: int) -> list[Entry]:
        tally = areas.tally(k)
        return [float(scored.ranking.thresholds[k]), tally.count("TP"), tally.count("FP"), *scored.point(tally)]

    def points() -> list[Block]:
        header = [Math(symbol) for symbol in ("t", "TP", "FP", "TPR", "FPR")]
        start = _("Above the highest score no row is flagged, so the curve starts at (0, 0).")
        return [start, Tabulated(title, header, [point(k) for k in cuts.tolist()]), curves()[0]]

    def strips() -> list[Block]:
        listed = np.intersect1d(cuts, areas.rightward).tolist()
        return [_("Only a move to the right adds area."), *map(areas.strip, listed), areas.area(scored.last)]

    def pairs() -> list[Block]:
        lines = (areas.ordered(scored.last), areas.tied(scored.last), areas.auc())
        return [_("For each negative row, count the positive rows that score higher."), *filter(None, lines)]

    def precisions() -> list[Block]:
        rows: list[list[Entry]] = [
            [float(scored.ranking.thresholds[k]), areas.tally(k).precision(), areas.gain(k)]
            for k in np.intersect1d(cuts, areas.upward).tolist()
        ]
        table = Tabulated("", [Math("t"), Math("P"), Math(r"\Delta R \cdot P")], rows)
        return [_("Only a rise in recall adds area."), table, areas.average_precision(), curves()[1]]

    sections = [
        Section(_("Lower the threshold through the scores"), points),
        Section(_("Add up the area"), strips),
        Section(_("Check it by counting pairs"), pairs),
        Section(_("The precision-recall curve"), precisions),
    ]
    ties = _("Rows with tied scores are passed together, so a tied pair counts half.")
    return Outline(
        sections,
        lambda: [scored.which_positive, areas.area(scored.last), areas.average_precision()],
        conventions=[*scored.conventions, ties],
    )


def matrix_outline(crossing: Crossing, *, is_typed: bool) -> Outline:
    """Of two classes, the positive one's measures. Of more, each one's and the averages."""
    classes, names = crossing.classes[:_MOST_LISTED], crossing.names

    def matrix() -> list[Block]:
        rows: list[list[Entry]] = [[names[i], *(crossing.cell(i, j) for j in classes)] for i in classes]
        title = _("The first {n} classes", n=len(classes)) if len(classes) < len(names) else ""
        return [Tabulated(title, [_("actual ↓, predicted →"), *names[: len(classes)]], rows)]

    givens = matrix() if is_typed else []
    counting = [] if is_typed else [Section(_("Count the confusion matrix"), matrix)]
    if len(names) == 2:
        tally = crossing.tally(crossing.positive, is_named=False)
        sections = [*counting, Section(_("The four counts"), lambda: [*map(tally.count, COUNTS)])]
        stated = [_("The positive class is “{name}”.", name=names[crossing.positive])]
        sections += _measures(tally, crossing.beta)
        return Outline(sections, lambda: _main(tally, crossing.beta), givens=givens, conventions=stated)

    def by_class(header: list[Entry], row: Callable[[int], Sequence[Entry]]) -> Callable[[], list[Block]]:
        return lambda: [Tabulated("", [_("class"), *header], [[names[k], *row(k)] for k in classes])]

    def ratios(k: int) -> list[Entry]:
        return [_("undefined") if line.result is None else line for line in crossing.lines(k)]

    three = ("TP", "FP", "FN")
    sections = [
        *counting,
        Section(_("Each class against the rest"), by_class([*three], lambda k: [*map(crossing.tally(k).count, three)])),
        Section(_("Precision, recall and their F score"), by_class([*map(crossing.title, MEASURES)], ratios)),
        Section(_("Macro averages"), lambda: [*map(crossing.macro, MEASURES)]),
        Section(_("Weighted averages"), lambda: [*map(crossing.weighted, MEASURES)]),
        Section(_("Micro averages"), lambda: [*map(crossing.micro, MEASURES), crossing.accuracy()]),
    ]
    macro_f = {
        "mean": _("The macro F score is the mean of the classes' F scores."),
        "harmonic": _("The macro F score is worked from macro precision and macro recall."),
    }
    return Outline(
        sections,
        lambda: [crossing.accuracy(), *map(crossing.macro, MEASURES), crossing.micro("F")],
        givens=givens,
        conventions=[macro_f[crossing.macro_f]],
    )
