"""Naive Bayes on counts, on bell curves and on messages."""

import math
from collections import Counter

from .hidden import bell
from .sheet import Exercise, classes, table

_CLASSES = ("no", "yes")
_LEVELS = {"sky": ("cloud", "rain", "sun"), "wind": ("strong", "weak")}
_WORDS = ("cash", "prize", "lunch", "noon", "win", "meeting", "free")


def _smoothed(sheet, count, whole, values, alpha):
    if not alpha:
        return sheet.ratio(count, whole)
    times = 0 if sheet.slips("smoothing:none") else 1 if sheet.slips("smoothing:one") else values
    return (count + alpha) / (whole + times * alpha)


def _prior(sheet, name, y, alpha=0, is_smoothed=False):
    added = alpha if alpha and is_smoothed != sheet.slips("prior-smoothing") else 0
    return sheet.put(f"Prior of class {name}", sheet.ratio(y.count(name) + added, len(y) + len(_CLASSES) * added))


def _conclude(sheet, factors):
    """`factors` has each class's prior, and then its likelihoods."""
    products = {
        name: sheet.put(f"Product for class {name}", math.prod(own[sheet.slips("no-prior") :]))
        for name, own in factors.items()
    }
    for name, product in products.items():
        posterior = product if sheet.slips("joint") else sheet.ratio(product, sum(products.values()))
        sheet.put(f"Posterior of class {name}", posterior)


def on_counts(rng):
    count, alpha, is_smoothed = rng.randint(8, 14), rng.choice([0, 1, 1]), rng.random() < 0.5
    y, columns = classes(rng, count, _CLASSES), {name: classes(rng, count, levels) for name, levels in _LEVELS.items()}
    case = [cells[0] for cells in columns.values()]

    def work(sheet):
        factors = {name: [_prior(sheet, name, y, alpha, is_smoothed)] for name in _CLASSES}
        for (column, cells), asked in zip(columns.items(), case, strict=True):
            pairs, levels = Counter(zip(cells, y, strict=True)), _LEVELS[column]
            for level, name in ((level, name) for level in levels for name in _CLASSES):
                p = _smoothed(sheet, pairs[level, name], y.count(name), len(levels), alpha)
                factors[name] += [sheet.put(f"{column} = {level} in class {name}", p)] * (level == asked)
        _conclude(sheet, factors)

    text = table("sky wind class", zip(*columns.values(), y, strict=True))
    return Exercise(f"{text}\nnew = ({', '.join(case)})\nalpha = {alpha}", {"smooth_prior": is_smoothed}, work)


def on_bells(rng):
    y, less = ["no"] * rng.randint(3, 4) + ["yes"] * rng.randint(3, 5), rng.randint(0, 1)
    columns = {name: rng.sample(range(1, 12), len(y)) for name in ("length", "width")}
    case = [rng.randint(4, 8) for _ in columns]

    def work(sheet):
        factors = {name: [_prior(sheet, name, y)] for name in _CLASSES}
        for (column, cells), asked in zip(columns.items(), case, strict=True):
            for name in _CLASSES:
                values, of = [x for x, own in zip(cells, y, strict=True) if own == name], f"{column} in class {name}"
                mean = sheet.put(f"Mean of {of}", sheet.mean(sum(values), len(values)))
                variance = sheet.put(f"Variance of {of}", sheet.variance(values, mean, less))
                sigma = sheet.put(f"σ of {of}", variance if sheet.slips("root") else math.sqrt(variance))
                factors[name].append(sheet.put(f"{column} = {asked} in class {name}", bell(asked, mean, sigma**2)))
        _conclude(sheet, factors)

    text = table("length width class", zip(*columns.values(), y, strict=True))
    return Exercise(f"{text}\nnew = ({case[0]}, {case[1]})", {"variance": ("n", "n-1")[less]}, work)


def on_messages(rng):
    y = classes(rng, rng.randint(5, 7), _CLASSES)
    messages = [rng.choices(_WORDS, k=rng.randint(2, 4)) for _ in y]
    vocabulary = sorted({word for message in messages for word in message})
    case = rng.sample(vocabulary, 3)

    def work(sheet):
        factors = {}
        for name in _CLASSES:
            words = [word for message, own in zip(messages, y, strict=True) if own == name for word in message]
            factors[name] = [_prior(sheet, name, y, alpha=1)]
            for word in case:
                p = _smoothed(sheet, words.count(word), len(words), len(vocabulary), 1)
                factors[name].append(sheet.put(f"P(“{word}” | {name})", p))
        _conclude(sheet, factors)

    text = table("text class", zip(map(" ".join, messages), y, strict=True))
    return Exercise(f"{text}\nmessage = {' '.join(case)}", {}, work)


EXERCISES = {"naive-bayes": on_counts, "gaussian-bayes": on_bells, "spam": on_messages}
