"""The log-odds of a message, adding up word by word."""

import numpy as np

from byhand.engine.bayes import BernoulliNB
from byhand.figures import Axis, Plot
from byhand.figures.theme import INK, MUTED, class_color
from byhand.i18n import N_, _, fmt
from byhand.lab import Choice, DataChoice, Frame, Number, Problem, Scene, Settings, Sheet, Try, View
from byhand.lab.brevity import short, window
from byhand.lab.origins import setting

from .. import algorithms
from ..wording import chance
from .controls import MESSAGE, MESSAGES, NEEDS
from .reading import Reading, Term, held_out_right, read
from .scripts import filter_script
from .solution import METHOD, outline
from .working import Working

_MOST_ROWS = 16


def scene(problem: Problem, settings: Settings) -> Scene:
    reading = read(problem, settings.message, settings.model, settings.alpha)
    working = Working(problem, reading, setting("alpha", settings.alpha))
    names = working.names
    last = len(reading.terms)

    def frame(step: int) -> Frame:
        shown = window(step, last, _MOST_ROWS)
        panels = [_waterfall(reading, names, shown, step), _counts(reading, names, shown, step)]
        return Frame(panels, _caption(reading, names, step), working.of_step(step))

    def place(step: int) -> str:
        if step == last:
            return _("Posterior")
        kind = reading.terms[step].kind
        if kind == "prior":
            return _("Prior")
        if kind == "absent":
            return _("absent words")
        return _("word {step} of {last}", step=step, last=sum(bool(term.word) for term in reading.terms))

    notes = [_("Words in the vocabulary: {v}.", v=reading.model.n_features_in_)]
    if not reading.has_two_classes:
        template = N_("All {k} classes are scored. The log-odds set the likeliest against the runner-up.")
        notes.append(_(template, k=len(names)))
    if len(problem.y_test):
        right = held_out_right(problem, reading.model)
        notes.append(_("Held-out messages classified correctly: {k} of {n}.", k=right, n=len(problem.y_test)))
    return Scene(
        range(last + 1),
        frame,
        counter=place,
        notes=notes,
        outline=lambda: outline(working, frame(last).panels[0]),
    )


def _label(term: Term) -> str:
    return _("(prior)") if term.kind == "prior" else _("(absent words)") if term.kind == "absent" else short(term.word)


def _waterfall(reading: Reading, names: list[str], shown: range, step: int) -> Plot:
    """An infinite term runs to the edge of the picture."""
    pair = reading.pair
    title = _("log-odds: ← {first} | {second} →", first=names[pair[0]], second=names[pair[1]])
    span = Axis.over(title, reading.odds, -1, 1, pad=0.22).range
    assert span
    ticks = [*(_label(reading.terms[i]) for i in shown), _("(total)")]
    plot = Plot(f"“{short(reading.message, 70)}”", Axis(title, span), Axis(range=(len(shown) + 0.6, -0.6), ticks=ticks))
    edges = np.clip(np.nan_to_num(np.append(0, reading.odds)), *span)
    done = np.array([i for i in shown if i <= step], dtype=int)
    starts, ends, weights, at = edges[done], edges[done + 1], reading.weights[done], done - shown.start
    starts = np.where(np.isinf(weights) & np.isnan(reading.odds[done]), 0, starts)
    ends = np.where(np.isinf(weights), np.clip(weights, *span), np.where(np.isnan(reading.odds[done]), starts, ends))
    texts = [
        _signed(weight) if reading.terms[i].kind != "unknown" else _("unknown word")
        for i, weight in zip(done, weights, strict=True)
    ]
    if step == len(reading.terms):
        starts, ends, at = np.append(starts, 0), np.append(ends, edges[-1]), np.append(at, len(shown))
        weights, texts = np.append(weights, reading.odds[-1]), [*texts, _signed(reading.odds[-1])]
    plot.layout["yaxis"]["tickfont"] = {"size": 15}
    for k in pair:
        plot.markers([], [], class_color(k), names[k], symbol="square")
    plot.vline(0, INK, width=1, dash="solid")
    plot.lines(ends[:-1, None], at[:-1, None] + np.array([-0.35, 1.35]), MUTED, width=1)
    marks = [*(f"term {i}" for i in done), "total"][: len(at)]
    plot.bars(
        at, ends - starts, [class_color(pair[int(w > 0)]) for w in weights], base=starts, horizontal=True, marks=marks
    )
    left, right = np.minimum(starts, ends), np.maximum(starts, ends)
    on_right = (right < span[1]) & ((weights >= 0) | (left <= span[0]))
    for side, x, position in ((on_right, right, "middle right"), (~on_right, left, "middle left")):
        plot.text(x[side], at[side], [f" {texts[i]} " for i in np.flatnonzero(side)], size=14, position=position)
    return plot


def _signed(value: float) -> str:
    return "0/0" if np.isnan(value) else "+" * bool(value > 0) + fmt(round(value, 9), 3)


def _counts(reading: Reading, names: list[str], shown: range, step: int) -> Sheet:
    model = reading.model

    def row(i: int) -> list[str | int]:
        term = reading.terms[i]
        counts = model.class_count_ if term.kind == "prior" else model.words_.counts[:, term.column]
        blank = "" if term.kind == "absent" else 0
        cells = [blank if term.kind in ("absent", "unknown") else int(counts[k]) for k in reading.shown]
        return [
            _("(all messages)") if term.kind == "prior" else _label(term),
            *cells,
            _signed(reading.odds[i]) if i <= step else "",
        ]

    title = _("Messages that have the word") if isinstance(model, BernoulliNB) else _("Times the word was used")
    header = [_("word"), *(names[k] for k in reading.shown), _("log-odds so far")]
    rows = [row(i) for i in shown]
    if step == len(reading.terms) and not reading.has_two_classes:
        rows.append([_("(posterior)"), *(fmt(p, 3) for p in reading.evidence.posteriors[reading.shown, -1]), ""])
    return Sheet(
        title, header, rows, highlight=[min(step - shown.start, len(rows) - 1)], marks=[f"term {i}" for i in shown]
    )


def _caption(reading: Reading, names: list[str], step: int) -> str:
    term = reading.terms[min(step, len(reading.terms) - 1)]
    odds = reading.odds[min(step, len(reading.terms) - 1)]
    if np.isnan(odds):
        return _("Every class has a factor of 0, so Bayes' rule gives 0/0 and the prior stands in. Smooth the counts.")
    if step == len(reading.terms):
        winner = reading.pair[int(odds > 0)] if reading.has_two_classes else reading.pair[1]
        p = chance(reading.evidence.posteriors[winner, -1], np.isinf(odds))
        return _(
            "The log-odds total {odds}: the prediction is {name}, with probability {p}.",
            odds=round(odds, 9),
            name=names[winner],
            p=p,
        )
    weight, word = round(reading.weights[step], 9), short(term.word)
    match term.kind:
        case "prior":
            return _("Before any word is read, the class sizes give log-odds of {odds}.", odds=weight)
        case "unknown":
            return _("No training message has “{word}”, so it is left out.", word=word)
        case "repeat":
            return _("“{word}” has been counted already: the Bernoulli model asks only whether it is there.", word=word)
        case "absent":
            return _("The words that the message lacks are evidence too. Together they add {weight}.", weight=weight)
    if np.isinf(weight):
        name = names[reading.pair[int(weight < 0)]]
        return _("“{word}” never occurs in class {name}. Its factor of 0 rules that class out.", word=word, name=name)
    return _(
        "“{word}” adds {weight} to the log-odds, which now stand at {odds}.",
        word=word,
        weight=weight,
        odds=round(odds, 9),
    )


def code(problem: Problem, settings: Settings) -> str:
    answer = """
        result = model.predict_proba(vectorizer.transform([message]))[0]
        print({classes[k]: float(p) for k, p in zip(model.classes_, result)})
    """
    return filter_script(problem, settings.message, settings.model, settings.alpha, answer)


VIEW = View(
    id="words",
    title=N_("Word by word"),
    question=N_("How does naive Bayes filter spam?"),
    needs=NEEDS,
    default_data=MESSAGES,
    controls=(
        MESSAGE,
        Choice(
            "model",
            N_("Word model"),
            "multinomial",
            {"multinomial": N_("Multinomial: how often"), "bernoulli": N_("Bernoulli: there or not")},
        ),
        Number("alpha", N_("Smoothing α"), 1.0, 0, 10, 0.1),
    ),
    tries=(
        Try(
            N_("One unseen word"),
            N_("No training spam has “lunch”, so with α = 0 that one word rules spam out. Raise α to 1 and spam wins."),
            {"message": "Call now for free cash and lunch", "alpha": 0.0},
            data=DataChoice("messages-en", holdout=0.0),
        ),
        Try(
            N_("Say it three times"),
            N_("Bernoulli counts “free” once and says ham. Switch to multinomial: it counts all three and says spam."),
            {"message": "Are you free free free tomorrow", "model": "bernoulli"},
            data=MESSAGES,
        ),
        Try(
            N_("A Chinese message"),
            N_("The sentence is cut into words first. “免费” and “领取” then push it towards spam."),
            {"message": "明天一起吃饭，点击链接免费领取红包"},
            data=DataChoice("messages-zh"),
        ),
    ),
    scene=scene,
    code=code,
    algorithm=algorithms.WORD_COUNTS,
    explanation=N_(
        "It adds up one weight for each word: the log of how much likelier that word is in one class than in the "
        "other. The **log-odds** start at the prior, and above 0 the second class wins. Order is ignored, so a message "
        "is a **bag of words**.\n\n"
        "The **multinomial** model counts every occurrence. The **Bernoulli** model asks only whether each word of the "
        "vocabulary is there, so absent words are evidence too. A word that one class never used would overrule all "
        "others, and **Laplace smoothing** prevents that. A word that no class used is left out."
    ),
    methods=(METHOD,),
    paper=Try("", "", {"message": "free lunch now"}, data=DataChoice("paper-messages")),
)
