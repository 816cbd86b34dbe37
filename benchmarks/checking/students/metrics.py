"""Precision, recall and F1, their averages over classes, and the ROC curve."""

from .sheet import Exercise, classes, listed, table

_COUNTS = ("True positives", "False positives", "False negatives", "True negatives")


def _harmonic(sheet, p, r):
    if sheet.slips("f1-mean"):
        return (p + r) / 2
    return (1 if sheet.slips("f1-two") else 2) * p * r / (p + r)


def _three(sheet, tp, fp, fn, where=""):
    swapped = sheet.slips("precision-recall")
    p = sheet.put("Precision" + where, sheet.ratio(tp, tp + (fn if swapped else fp)))
    r = sheet.put("Recall" + where, sheet.ratio(tp, tp + (fp if swapped else fn)))
    return p, r, sheet.put("F1" + where, _harmonic(sheet, p, r))


def _two_classes(sheet, tp, fp, fn, tn):
    sheet.put("Accuracy", sheet.ratio(tp + tn, tp + fp + fn + tn))
    _three(sheet, tp, fp, fn)
    sheet.put("Specificity", sheet.ratio(tn, tn + fp))
    sheet.put("False positive rate", sheet.ratio(fp, fp + (tp if sheet.slips("false-positive-rate") else tn)))


def _counted(rows, is_flagged):
    return [
        sum(y == actual and is_flagged(s) == said for s, y in rows) for actual, said in ((1, 1), (0, 1), (1, 0), (0, 0))
    ]


def at_a_threshold(rng):
    while True:
        count = rng.randint(10, 14)
        rows = list(zip((s / 20 for s in rng.sample(range(1, 20), count)), classes(rng, count, [0, 1]), strict=True))
        t = rng.choice(rows)[0]
        if min(_counted(rows, t.__lt__)):
            break

    def work(sheet):
        tp, fp, fn, tn = _counted(rows, t.__lt__ if sheet.slips("strict-threshold") else t.__le__)
        counts = (tp, fn, fp, tn) if sheet.slips("turned-matrix") else (tp, fp, fn, tn)
        _two_classes(sheet, *map(sheet.put, _COUNTS, counts))

    return Exercise(f"{table('score class', rows)}\nthreshold = {t}", {}, work)


def four_counts(rng):
    counts = rng.sample(range(5, 90), 4)
    text = "TP = {}, FP = {}, FN = {}, TN = {}".format(*counts)
    return Exercise(text, {}, lambda sheet: _two_classes(sheet, *counts))


def roc(rng):
    count = rng.randint(7, 9)
    rows = list(zip((s / 10 for s in rng.sample(range(1, 10), count)), classes(rng, count, [0, 1]), strict=True))
    rows.append((rows[0][0], 1 - rows[0][1]))
    positives, negatives = ([s for s, y in rows if y == side] for side in (1, 0))

    def work(sheet):
        points, counts = [(0, 0)], [(0, 0)]
        thresholds = sorted({s for s, _y in rows}, reverse=True)
        for t in thresholds:
            counts.append(_counted(rows, t.__le__)[:2])
            tp, fp = (sheet.put(f"{name} (t = {t})", n) for name, n in zip(_COUNTS, counts[-1], strict=False))
            tpr = sheet.put(f"True positive rate (t = {t})", sheet.ratio(tp, len(positives)))
            whole = tp + fp if sheet.slips("false-positive-rate") else len(negatives)
            points.append((sheet.put(f"False positive rate (t = {t})", sheet.ratio(fp, whole)), tpr))
        strips = []
        for k, t in enumerate(thresholds):
            (left, low), (right, high) = points[k : k + 2]
            if t in negatives:
                height = high if t in positives and sheet.slips("trapezoid") else (low + high) / 2
                strips.append(sheet.put(f"Strip (t = {t})", (right - left) * height))
        sheet.put("Area under the ROC curve", sum(strips))
        ordered = sheet.put("Pairs in order", sum(p > n for p in positives for n in negatives))
        credit = 0 if sheet.slips("tied-pairs:none") else 1 if sheet.slips("tied-pairs:whole") else 0.5
        sheet.put("Share of pairs in order", sheet.ratio(ordered + credit, len(positives) * len(negatives)))

    return Exercise(table("score class", rows), {}, work)


def _averages(sheet, matrix, macro_f):
    span, counts = range(len(matrix)), []
    for k, name in enumerate("ABC"):
        tp = matrix[k][k]
        fp, fn = sum(row[k] for row in matrix) - tp, sum(matrix[k]) - tp
        fp, fn = (fn, fp) if sheet.slips("turned-matrix") else (fp, fn)
        counts.append([tp, sheet.put(f"False positives ({name})", fp), sheet.put(f"False negatives ({name})", fn)])
    ps, rs, fs = zip(*(_three(sheet, *counts[k], f" ({'ABC'[k]})") for k in span), strict=True)
    accuracy = sum(matrix[k][k] for k in span) / sum(map(sum, matrix))
    p = sheet.put("Macro precision", accuracy if sheet.slips("macro-micro") else sheet.mean(sum(ps), len(ps)))
    r = sheet.put("Macro recall", accuracy if sheet.slips("macro-micro") else sheet.mean(sum(rs), len(rs)))
    is_mean = (macro_f == "mean") != sheet.slips("macro-f")
    sheet.put("Macro F1", sheet.mean(sum(fs), len(fs)) if is_mean else 2 * p * r / (p + r))


def confusion_matrix(rng):
    matrix = [[rng.randint(3, 40) if i == j else rng.randint(0, 20) for j in range(3)] for i in range(3)]
    macro_f = rng.choice(["mean", "harmonic"])
    return Exercise(
        "\n".join(map(listed, matrix)), {"macro_f": macro_f}, lambda sheet: _averages(sheet, matrix, macro_f)
    )


def predictions(rng):
    matrix = [[rng.randint(2, 5) if i == j else rng.randint(0, 2) for j in range(3)] for i in range(3)]
    rows = [("ABC"[j], "ABC"[i]) for i in range(3) for j in range(3) for _row in range(matrix[i][j])]
    rng.shuffle(rows)
    return Exercise(table("predicted actual", rows), {}, lambda sheet: _averages(sheet, matrix, "mean"))


EXERCISES = {
    "precision-recall": at_a_threshold,
    "four-counts": four_counts,
    "roc": roc,
    "confusion-matrix": confusion_matrix,
    "predictions": predictions,
}
