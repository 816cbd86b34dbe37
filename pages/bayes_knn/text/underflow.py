"""A message repeated until the product of its probabilities underflows, which the sum of their logs never does."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.bayes import Evidence
from byhand.engine.errors import InputError
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, class_color, faded
from byhand.i18n import N_, _, fmt
from byhand.lab import Frame, Problem, Scene, Settings, Sheet, Try, View, Worked
from byhand.lab.arithmetic import const, exp, frac, ln
from byhand.lab.brevity import long_sum

from .controls import MESSAGE, MESSAGES, NEEDS
from .reading import Reading, read
from .scripts import filter_script
from .working import Working

FLOOR = float(np.log(np.finfo(float).smallest_subnormal))
_MOST_WORDS = 3000
_MODEL = "multinomial"
_ALPHA = 1.0


@dataclass(frozen=True, eq=False)
class Repeated:
    """Each array is (classes, 1 + words read)."""

    reading: Reading
    factors: Floats
    products: Floats
    logs: Floats
    posteriors: Floats


def repeated(problem: Problem, message: str) -> Repeated:
    reading = read(problem, message, _MODEL, _ALPHA)
    logs, words = reading.evidence.log_factors, [term for term in reading.terms if term.kind == "word"]
    known = logs[:, [term.kind == "word" for term in reading.terms]]
    if not known.size:
        raise InputError(N_("No word of this message is in the training messages. Type another."))
    needed = 1.25 * FLOOR / min(known.mean(axis=1).max(), -1e-9)
    order = np.arange(int(min(needed, _MOST_WORDS))) % known.shape[1]
    evidence = Evidence(np.column_stack([logs[:, 0], known[:, order]]))
    factors = np.exp(evidence.log_factors)
    return Repeated(
        replace(reading, evidence=evidence, terms=[reading.terms[0], *(words[i] for i in order)]),
        factors,
        factors.cumprod(axis=1),
        evidence.log_products,
        evidence.posteriors,
    )


def scene(problem: Problem, settings: Settings) -> Scene:
    run = repeated(problem, settings.message)
    working = Working(problem, run.reading, const(_ALPHA))
    names = working.names
    last = run.logs.shape[1] - 1
    first_zeros = (run.products[run.reading.shown] > 0).sum(axis=1).clip(max=last)
    steps = np.unique([1, 2, 3, *np.linspace(1, last, 40).astype(int), *first_zeros, *(first_zeros - 1)]).tolist()

    def frame(step: int) -> Frame:
        return Frame(
            [_plot(run, names, step), _table(run, names, step)], _caption(run, step), _worked(run, working, step)
        )

    notes = [_("The message's known words are read again and again, by the multinomial model with α = 1.")]
    return Scene(steps, frame, counter=N_("word {step} of {last}"), notes=notes)


def _plot(run: Repeated, names: list[str], step: int) -> Plot:
    last = run.logs.shape[1] - 1
    y = Axis.over(_("ln of the product"), run.logs, 0, 1.1 * FLOOR)
    plot = Plot(_("Sums of logs"), Axis(_("words read"), (0, 1.03 * last)), y)
    assert y.range
    plot.boxes(0, 1.03 * last, y.range[0], FLOOR, faded(ERROR, 0.13))
    plot.hline(FLOOR, ERROR)
    plot.text(
        [0.02 * last], [FLOOR - 15], [_("Below 5e−324, a product becomes 0")], ERROR, size=15, position="bottom right"
    )
    for k in run.reading.shown:
        held = int((run.products[k] > 0).sum())
        plot.line(np.arange(step + 1), run.logs[k, : step + 1], class_color(k), names[k], width=3)
        plot.mark([f"sum {k}"], step, run.logs[k, step])
        if held <= step:
            plot.markers([held], [run.logs[k, held]], ERROR, symbol="x", size=14)
    plot.markers([], [], ERROR, _("the plain product is 0 from here on"), symbol="x")
    return plot


def _table(run: Repeated, names: list[str], step: int) -> Sheet:
    shown, total = run.reading.shown, run.products[:, step].sum()
    products = run.products[shown, step]
    shares = [fmt(product / total) if total else "0/0" for product in products]
    rows = [
        [_("plain product"), *products],
        [_("posterior from products"), *shares],
        [_("sum of logs"), *run.logs[shown, step]],
        [_("posterior from logs"), *run.posteriors[shown, step]],
    ]
    tints = {(row, 1 + k): ERROR for row in (0, 1) for k in range(len(shown)) if products[k] == 0}
    return Sheet(_("Words read: {n}", n=step), ["", *(names[k] for k in shown)], rows, tints=tints)


def _caption(run: Repeated, step: int) -> str:
    zeros = int((run.products[:, step] == 0).sum())
    if not run.reading.has_two_classes:
        template = N_("At word {n}, {k} of the {all} products have underflowed to 0. The sums of logs never do.")
        return _(template, n=step, k=zeros, all=len(run.products))
    if zeros == 2:
        return _("At word {n} both products are 0 and the posterior is 0/0. The sums of logs still give it.", n=step)
    if zeros:
        return _("At word {n} one product has underflowed to 0, although none of its factors is 0.", n=step)
    return _(
        "At word {n} the smaller product is {p}, which float64 can still hold.", n=step, p=run.products[:, step].min()
    )


def _worked(run: Repeated, working: Working, step: int) -> list[Worked]:
    logs, names, pair = run.logs[:, step], working.names, run.reading.pair
    lines = [
        Worked(
            names[k],
            rf"\ell_{side} \leftarrow \ell_{side} + \ln P(w \mid c)",
            working.log_score(k, step - 1) + ln(working.factor(k, step)),
            logs[k],
            marks=[f"sum {k}"],
        )
        for side, k in enumerate(pair)
    ]
    formula, below = r"\frac{1}{1 + e^{\ell_0 - \ell_1}}", 1 + exp(lines[0].ref - lines[1].ref)
    if not run.reading.has_two_classes:
        further = np.delete(np.arange(len(logs)), pair)
        formula, terms = r"\frac{1}{1 + \sum_{c \ne 1} e^{\ell_c - \ell_1}}", np.exp(logs[further] - logs[pair[1]])
        below += long_sum(terms, lambda i: exp(working.log_score(further[i], step) - lines[1].ref), 0, whole=0)
    label = _("Posterior of class {name}", name=names[pair[1]])
    return [*lines, Worked(label, formula, frac(1, below), run.posteriors[pair[1], step], ask=True)]


def code(problem: Problem, settings: Settings) -> str:
    answer = f"""
        known = [vectorizer.vocabulary_[word] for word in words(message) if word in vectorizer.vocabulary_]
        repeated = np.resize(known, {repeated(problem, settings.message).logs.shape[1] - 1})
        logs = np.column_stack([model.class_log_prior_, model.feature_log_prob_[:, repeated]])
        result = {{"products": np.exp(logs).prod(axis=1), "logs": logs.sum(axis=1)}}
        print(result)
    """
    return filter_script(problem, settings.message, _MODEL, _ALPHA, answer)


VIEW = View(
    id="underflow",
    title=N_("Underflow"),
    question=N_("Why does naive Bayes add logs instead of multiplying probabilities?"),
    needs=NEEDS,
    default_data=MESSAGES,
    controls=(MESSAGE,),
    tries=(
        Try(
            N_("Read until it is 0"),
            N_("Within 200 words both products are exactly 0, while the sums of logs still differ."),
            data=MESSAGES,
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "Because a long product of small probabilities **underflows**. The smallest positive float64 is about $5 "
        "\\times 10^{-324}$, and a few hundred words are enough to go below it. Every class's product then becomes "
        "exactly 0, and the posterior is 0/0.\n\n"
        "The log turns the product into a sum, which stays an ordinary number. The log is increasing, so the same "
        "class wins. To get probabilities back, subtract the largest sum from each before taking exponentials: the "
        "**log-sum-exp** trick."
    ),
)
