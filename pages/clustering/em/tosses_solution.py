"""The three coins as they are handed in."""

from functools import partial

from byhand.i18n import _
from byhand.lab.outline import Block, Entry, Outline, Section, Tabulated

from ..common import em_ended
from .tosses import Working

_MOST_LISTED = 30  # tosses
_IN_A_ROW = 10


def outline(working: Working) -> Outline:
    y, end = working.y.tolist(), working.climb.steps[-1]
    last = len(working.climb.steps) // 2

    def table(title: str, t: int | None) -> list[Block]:
        """The tosses, with their shares after t M-steps."""
        shares = {} if t is None else {side: working.share(t, side).ref for side in working.sides}
        tables: list[Block] = []
        for first in range(0, len(y) if len(y) <= _MOST_LISTED else 0, _IN_A_ROW):
            sides = y[first : first + _IN_A_ROW]
            rows: list[list[Entry]] = [["y", *sides]]
            if shares:
                rows.append(["μ", *(shares[side] for side in sides)])
            header: list[Entry] = ["j", *(str(first + j + 1) for j in range(len(sides)))]
            tables.append(Tabulated("" if first else title, header, rows))
        return tables

    def e_step(t: int) -> list[Block]:
        said = _("μ is the chance that a toss came from coin B. It depends only on the side that shows.")
        return [*[said] * (not t), *(working.share(t, side) for side in working.sides), *table("", t)]

    def m_step(t: int) -> list[Block]:
        return [*working.estimates(t), working.likelihood(t)]

    def answer() -> list[Block]:
        said = _("After iteration {t}:", t=last)
        if end.stop != "max_iter":
            said = em_ended(end.stop, end.iteration, end.log_likelihood)
        return [said, *(working.estimate(last, which) for which in range(3))]

    def start() -> list[Block]:
        return [*(working.estimate(0, which) for which in range(3)), working.likelihood(0)]

    sections = [Section(_("Starting values"), start)]
    for t in range(1, last + 1):
        sections.append(Section(_("Iteration {t}: the E-step", t=t), partial(e_step, t - 1)))
        sections.append(Section(_("Iteration {t}: the M-step", t=t), partial(m_step, t)))
    tally = _("Tosses: {n}. Heads (1): {heads}. Tails (0): {tails}.", n=len(y), heads=sum(y), tails=len(y) - sum(y))
    conventions = [
        _("Coin A picks coin B with chance π, and coin C otherwise. B lands heads with chance p, and C with chance q."),
        _("An iteration is an E-step and then an M-step. Logarithms are natural."),
    ]
    return Outline(
        sections, answer, givens=[*([] if working.table else table("", None)), tally], conventions=conventions
    )
