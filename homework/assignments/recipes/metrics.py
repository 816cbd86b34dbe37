"""What a classifier said: scores, predictions or counts."""

from byhand.i18n import N_

from ..kinds import OWN_LABEL, numbers, usual
from .recipe import Order, Recipe, listed, typed


def _scored(order: Order) -> list[tuple[float, int]]:
    """Positive rows tend to score higher."""
    dice = order.dice
    scores = sorted(dice.some_of(range(1, 20), dice.up_to(order.size)), reverse=True)
    return [(score / 20, int(dice.whole(-3, 23) < score)) for score in scores]


def _at_a_threshold(order: Order) -> str | None:
    rows, threshold = _scored(order), order.dice.whole(3, 7) / 10
    has_every_cell = len({(score >= threshold, y) for score, y in rows}) == 4
    return typed(("score", "class"), rows, threshold=threshold) if has_every_cell else None


def _ranked(order: Order) -> str | None:
    rows = _scored(order)
    classes = [y for _score, y in rows]
    is_fit = 3 <= sum(classes) <= len(rows) - 3 and classes != sorted(classes, reverse=True)
    return typed(("score", "class"), rows) if is_fit else None


def _four_counts(order: Order) -> str:
    dice, tens = order.dice, 10 * order.size
    tp, fp, fn, tn = (dice.whole(low, high) for low, high in ((tens, 3 * tens), (3, tens), (3, tens), (tens, 9 * tens)))
    return f"TP = {tp}, FP = {fp}, FN = {fn}, TN = {tn}"


def _matrix(order: Order) -> str:
    classes = range(order.size)
    return "\n".join(listed(order.dice.whole(*(8, 40) if i == j else (0, 9)) for j in classes) for i in classes)


def _predictions(order: Order) -> str | None:
    dice = order.dice
    actual = [dice.one_of("ABC") for _row in range(dice.up_to(order.size))]
    rows = [(name if dice.whole(0, 1) else dice.one_of("ABC"), name) for name in actual]
    is_fit = all((name, name) in rows for name in "ABC") and sum(said != name for said, name in rows) > 2
    return typed(("predicted", "actual"), rows) if is_fit else None


_ACCURACY = numbers("accuracy", N_("Accuracy"), r"\frac{TP + TN}¦\frac{\sum TP}{n}")
_TWO_CLASSES = (
    usual(_ACCURACY),
    usual(numbers("precision", N_("Precision"), "P =")),
    usual(numbers("recall", N_("Recall"), "R =")),
    usual(numbers("f", N_("F score"), "F_")),
    numbers("specificity", N_("Specificity"), "TNR ="),
    numbers("fpr", N_("False positive rate"), "FPR ="),
)
_AVERAGES = (
    numbers("precisions", N_("Each class's precision"), "P =", each=OWN_LABEL),
    numbers("recalls", N_("Each class's recall"), "R =", each=OWN_LABEL),
    usual(_ACCURACY),
    usual(numbers("macro-precision", N_("Macro precision"), r"\text{macro-}P")),
    usual(numbers("macro-recall", N_("Macro recall"), r"\text{macro-}R")),
    usual(numbers("macro-f", N_("Macro F score"), r"\text{macro-}F")),
    numbers("weighted-f", N_("Weighted F score"), r"\text{weighted-}F"),
)

RECIPES = {
    "precision-recall": Recipe(
        wording=N_("A classifier gave these scores. Count its confusion matrix at the threshold, and measure it."),
        draw=_at_a_threshold,
        sizes=range(10, 19),
        size=14,
        kinds=_TWO_CLASSES,
        fixed=("threshold", "positive", "negated"),
    ),
    "four-counts": Recipe(
        wording=N_("A classifier has the confusion matrix below. Measure how good it is."),
        draw=_four_counts,
        sizes=range(1, 6),
        size=2,
        kinds=_TWO_CLASSES,
    ),
    "roc": Recipe(
        wording=N_("A classifier gave these scores. Draw its ROC and precision-recall curves, and find their areas."),
        draw=_ranked,
        sizes=range(8, 15),
        size=10,
        kinds=(
            usual(numbers("pairs", N_("Pairs in order"), "C$")),
            usual(numbers("auc", N_("Area under the ROC curve"), r"AUC = \sum")),
            usual(numbers("ap", N_("Average precision"), "AP =")),
        ),
        fixed=("positive", "negated"),
    ),
    "confusion-matrix": Recipe(
        wording=N_("A classifier has the confusion matrix below. Measure each class, and average over the classes."),
        draw=_matrix,
        sizes=range(3, 6),
        size=3,
        kinds=_AVERAGES,
        fixed=("rows_are", "positive_row"),
    ),
    "predictions": Recipe(
        wording=N_("A classifier made these predictions. Count its confusion matrix, and average over the classes."),
        draw=_predictions,
        sizes=range(12, 21),
        size=15,
        kinds=_AVERAGES,
    ),
}
