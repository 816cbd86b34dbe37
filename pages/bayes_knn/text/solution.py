"""A message's verdict as it is handed in: the priors, each word's probability in each class, and the products."""

from functools import partial

import numpy as np

from byhand.i18n import N_, _
from byhand.lab import Givens, Method, Panel, Worked
from byhand.lab.arithmetic import exp, frac, num, operand
from byhand.lab.brevity import long_sum
from byhand.lab.outline import Block, Entry, Math, Outline, Section, Tabulated

from ..wording import NEW_CASE, SMALLEST_LOG, SMOOTHING, verdict
from .working import Working

_MOST_WORDS = 40
_MOST_CLASSES = 8  # of more, only the likeliest are written out


def _read(givens: Givens) -> dict[str, str]:
    """The box has cut the message into cells."""
    return {name: " ".join(map(" ".join, rows)) for name, rows in givens.named.items() if name == "message"}


METHOD = Method(
    id="spam",
    title=N_("Naive Bayes on messages"),
    hint=N_("Type each message with its class, then the new message."),
    example=N_("""| text | class |
|---|---|
| win cash now | spam |
| cash prize cash | spam |
| lunch at noon | ham |
| see you at lunch | ham |
| lunch now | ham |
message = cash for lunch now"""),
    read=_read,
    asks=("message", "model", "alpha"),
    named={
        "message": ("message", "消息", "邮件", *NEW_CASE),
        "alpha": SMOOTHING,
    },
)


def outline(working: Working, picture: Panel) -> Outline:
    reading, names = working.reading, working.names
    logs, shares = working.log_products[:, -1], reading.evidence.posteriors[:, -1]
    classes = range(len(names)) if len(names) <= _MOST_CLASSES else reading.shown
    in_logs = bool((logs[np.isfinite(logs)] < SMALLEST_LOG).any())
    message = _("The new message is “{message}”.", message=reading.message)

    def priors() -> list[Block]:
        header: list[Entry] = [working.problem.target, Math("N_c"), Math(working.prior(0).formula)]
        rows: list[list[Entry]] = [[name, working.size(k), working.prior(k)] for k, name in enumerate(names)]
        if not working.is_bernoulli:
            header.append(_("words in all"))
            rows = [[*row, working.length(k)] for k, row in enumerate(rows)]
        return [Tabulated("", header, rows)]

    def table(title: str, columns: list[int]) -> list[Block]:
        header = [Math(r"P(w \mid \text{@c})", {"c": names[k]}) for k in classes]
        rows: list[list[Entry]] = [
            [working.words[j], *(working.share(k, j) for k in classes)] for j in columns[:_MOST_WORDS]
        ]
        rest = len(columns) - len(rows)
        blocks: list[Block] = [Tabulated(title, [_("word"), *header], rows)] if rows else []
        return [*blocks, _("Words that are not written out: {n}.", n=rest)] if rest else blocks

    def words() -> list[Block]:
        known = list(dict.fromkeys(term.column for term in reading.terms if term.kind == "word"))
        blocks = table(_("The message's words"), known)
        for word in list(dict.fromkeys(term.word for term in reading.terms if term.kind == "unknown"))[:_MOST_WORDS]:
            blocks.append(_("No training message has “{word}”, so it is left out.", word=word))
        if working.is_bernoulli:
            blocks += table(
                _("The words that it lacks, each of which gives a factor of 1 − P"), working.absent.tolist()
            )
        return blocks

    def score(k: int) -> Worked:
        return working.log_sum(k, len(reading.terms) - 1) if in_logs else working.product(k)

    def posterior(k: int) -> Worked:
        best = reading.ranking[0]
        values = np.exp(logs - logs[best]) if in_logs else np.exp(logs)
        terms = [operand(value, partial(score, c)) for c, value in enumerate(logs if in_logs else values)]
        if in_logs:
            terms = [num(1) if c == best else exp(term - terms[best]) for c, term in enumerate(terms)]
        numbers = frac(terms[k], long_sum(values, terms.__getitem__))
        return Worked(_("Posterior of class {name}", name=names[k]), r"P(c \mid x)", numbers, shares[k])

    def posteriors(of: list[int]) -> list[Block]:
        if np.isneginf(logs).all():
            return [
                _("Every class has a factor of 0, so Bayes' rule gives 0/0 and the prior stands in. Smooth the counts.")
            ]
        return [*map(posterior, of), verdict(names, shares)]

    def answer() -> list[Block]:
        return [message, *map(score, classes), *posteriors(reading.ranking[:1])]

    sections = [
        Section(_("Priors"), priors),
        Section(_("Each word within each class"), words),
        Section(_("Products"), lambda: [*map(score, classes), picture]),
        Section(_("Posteriors"), lambda: posteriors(list(classes))),
    ]
    conventions = [
        _(
            "Bernoulli's model: each word of the vocabulary is there or not, and α = {alpha} is added to both counts.",
            alpha=reading.model.alpha,
        )
        if working.is_bernoulli
        else _(
            "The multinomial model: every use of a word counts, and α = {alpha} is added to each word's count.",
            alpha=reading.model.alpha,
        ),
        _("The prior is each class's share of the rows, with no smoothing."),
        _("Capitals and punctuation are ignored."),
        _("A tie goes to the first class."),
    ]
    return Outline(sections, answer, givens=[message], conventions=conventions)
