"""AdaBoost as it is handed in: for each round, every stump's error, α, Z, the new weights and the score so far."""

from functools import partial

from byhand.i18n import _
from byhand.lab.outline import Block, Entry, Math, Outline, RowByRow, Section, Tabulated

from ..case import Followed
from ..common import can_be_drawn, intervals
from .rounds import caption, stump_plot, vote_plot
from .stumps import Stumps
from .working import Working


def outline(working: Working, point: Followed | None) -> Outline:
    rounds = range(1, len(working.fitted.rounds) + 1)
    sections = [
        Section(_("The start"), lambda: [working.first_weight]),
        *(Section(_("Round {m}", m=m), partial(_round, working, m)) for m in rounds),
    ]
    return Outline(sections, partial(_answer, working, point), conventions=_conventions(working))


def _conventions(working: Working) -> list[str]:
    model, said = working.fitted.model, []
    if len(working.classes) == 2:
        first, second = working.classes
        said.append(_("“{second}” counts as +1 and “{first}” as −1.", first=first, second=second))
    said.append(
        _("A stump has one split: halfway between neighbouring values, or between two sets of a text column's levels.")
    )
    if working.criterion == "two-sided":
        said.append(_("Its two sides vote for different classes."))
    else:
        said.append(_("Each side votes for its heavier class, so a stump may give all rows one class."))
    if working.criterion == "gini":
        said.append(
            _(
                "The split with the least weighted Gini index is taken. With L and R for each class's weight on the "
                "left and on the right, that is 1 − ΣL²/ΣL − ΣR²/ΣR."
            )
        )
    else:
        said.append(_("The stump with the least weighted error e is taken."))
    said.append(
        _(
            "Of equally good splits, the first column and then the lowest threshold is taken. A tie between classes "
            "goes to the first of {classes}.",
            classes=working.classes,
        )
    )
    if working.has_half:
        said.append(_("α has the ½. Wrong rows are multiplied by exp(α) and right rows by exp(−α), then all by 1/Z."))
    else:
        said.append(_("α has no ½. Only the wrong rows are multiplied by exp(α), then all by 1/Z."))
    if model.learning_rate != 1:
        said.append(_("Each α is shrunk by η = {eta}.", eta=model.learning_rate))
    if model.resample:
        said.append(_("Each stump is chosen on rows drawn by the weights, and its e is then taken over all rows."))
    return said


def _round(working: Working, m: int) -> list[Block]:
    problem, fitted = working.problem, working.fitted
    step, stumps = fitted.rounds[m - 1], Stumps(working, m)
    blocks: list[Block] = [stumps.table(), _("Stump {m}: {rule}.", m=m, rule=working.rule(m)), *stumps.ties]
    blocks += [*stumps.search.omissions, working.error(m), working.say(m)]
    if can_be_drawn(problem):
        blocks.append(stump_plot(working, m))
    if step.stopped in ("chance", "perfect"):
        return [*blocks, caption(working, m)]

    def weights(i: int) -> list[Entry]:
        said = working.classes[working.says(m)[i]]
        mark = _("wrong") if step.wrong[i] else ""
        return [working.classes[working.codes[i]], said, mark, working.w(m, i), working.new_weight(m, i)]

    header: list[Entry] = [Math("y"), Math(f"G_{{{m}}}"), "", Math("w"), _("new weight")]
    blocks += [working.normaliser(m), RowByRow(_("The new weights"), header, problem.cells, weights)]
    title = _("The vote after round {m}", m=m)
    votes = RowByRow(title, _tally_header(working, m), problem.cells, lambda i: _tally(working, m, working.as_point(i)))
    return [*blocks, votes, caption(working, m)]


def _tally_header(working: Working, m: int) -> list[Entry]:
    if len(working.classes) == 2:
        return [Math(rf"f_{{{m}}} = \sum \alpha G"), _("prediction")]
    return [*(_("votes for {name}", name=name) for name in working.classes), _("prediction")]


def _tally(working: Working, m: int, point: Followed) -> list[Entry]:
    return [*working.tally(m, point), working.winner(m, point)]


def _answer(working: Working, point: Followed | None) -> list[Block]:
    problem, fitted = working.problem, working.fitted
    last = len(fitted.rounds)
    header: list[Entry] = [Math("m"), Math("G_m"), Math("e"), Math(r"\alpha")]
    rows: list[list[Entry]] = [[m, working.rule(m), working.e(m), working.alpha(m)] for m in range(1, last + 1)]
    if point:
        header.append(_("at {point}", point=point.name))
        rows = [[*row, working.classes[k]] for row, k in zip(rows, working.said_at(last, point), strict=True)]
    rule = _("The classifier gives the class whose stumps have the greatest sum of α.")
    if len(working.classes) == 2:
        rule = _("The classifier is the sign of f, the sum of α G over the stumps.")
    blocks: list[Block] = [rule, Tabulated(_("The stumps"), header, rows)]
    if point:
        blocks += [*point.told, *working.tally(last, point), working.verdict(last, point)]
    if pieces := intervals(problem, [step.tree for step in fitted.rounds]):
        tallies = [[piece.name, *_tally(working, last, piece)] for piece in pieces]
        blocks.append(
            Tabulated(_("The model, piece by piece"), [_("interval"), *_tally_header(working, last)], tallies)
        )
    blocks.append(_("Training rows that the vote gets wrong: {k} of {n}.", k=fitted.mistakes[-1], n=len(problem.y)))
    if can_be_drawn(problem):
        blocks.append(vote_plot(problem, fitted, last))
    return blocks
