"""Tables of words: days on which a walk was taken or not, and short messages."""

from dataclasses import replace
from functools import partial
from math import prod
from typing import Any

from byhand.i18n import N_, _
from byhand.lab import Worked

from ..contests import greatest_of
from ..kinds import ANSWER, OWN_LABEL, Blank, Kind, blanks_for, numbers, predicted, usual, winning_score
from ..working import Working, lines_of
from . import glance
from .recipe import Order, Recipe, listed, typed
from .tree_kinds import CLASS, ENTROPY, GAINS, IMPURITY, RATIOS, ROOT_COLUMN, ROOT_SPLIT

_COLUMNS: dict[str, tuple[Any, ...]] = {
    N_("sky"): (N_("sunny"), N_("cloudy"), N_("rainy")),
    N_("air"): (N_("cold"), N_("mild"), N_("hot")),
    N_("wind"): (N_("calm"), N_("windy")),
    N_("humidity"): (40, 50, 60, 70, 80, 90),
}
_WORDS, _MIXED = ("sky", "air", "wind"), ("sky", "wind", "humidity")
_TARGET, _CLASSES = N_("walk"), (N_("no"), N_("yes"))
_VALIDATION_ROWS, _VALIDATION_TRIES, _MOST_LEAVES = 7, 20, 6
_SPAM, _HAM, _EITHER = ("win", "cash", "prize"), ("lunch", "meet", "notes"), ("now", "free")

_ACCURACY = r"\frac{1}{n} \sum [\hat{y}_i = y_i]"
_COST = r"C_\alpha"
_PRODUCT = r"P(c) \prod"


def _days(order: Order, columns: tuple[str, ...], count: int) -> list[list[Any]]:
    return [
        [order.dice.one_of(values) for values in (*map(_COLUMNS.__getitem__, columns), _CLASSES)] for _i in range(count)
    ]


def _written(columns: tuple[str, ...], rows: list[list[Any]], case: list[Any], **named: Any) -> str:
    def said(cells: Any) -> list[Any]:
        return [_(cell) if isinstance(cell, str) else cell for cell in cells]

    return typed(said([*columns, _TARGET]), map(said, rows), new=said(case), **named)


def _tree(order: Order, rows: list[list[Any]]) -> glance.Node | None:
    cost = glance.less_ratio if order.settings.family == "c45" else glance.less_gain
    return glance.grown(order, rows, glance.by_value, cost, order.settings.get("max_depth", len(_WORDS)))


def _for_branches(order: Order) -> str | None:
    """The new case is no row of the table, or its class could be read off."""
    rows, case = _days(order, _WORDS, order.dice.up_to(order.size)), _days(order, _WORDS, 1)[0][:-1]
    is_new = all(row[:-1] != case for row in rows)
    if not (is_new and all(any(row[j] == value for row in rows) for j, value in enumerate(case))):
        return None
    root = _tree(order, rows)
    return _written(_WORDS, rows, case) if root and root.leads_to_leaf(case) else None


def _for_cart(order: Order) -> str | None:
    rows = _days(order, _MIXED, order.dice.up_to(order.size))
    cost = glance.gini if order.settings.criterion == "gini" else glance.less_gain
    if not glance.grown(order, rows, glance.in_two, cost, order.settings.max_depth):
        return None
    sky, wind, humidity = (order.dice.one_of(rows)[j] for j in range(len(_MIXED)))
    return _written(_MIXED, rows, [sky, wind, humidity + order.dice.one_of((-2, 2))])


def _for_validation(order: Order, *, while_growing: bool) -> str | None:
    dice, rows = order.dice, _days(order, _WORDS, order.dice.up_to(order.size))
    root = _tree(order, rows)
    if not root or len(root.leaves) > _MOST_LEAVES or len(root.leaves) == len(root.children):
        return None
    for _try in range(_VALIDATION_TRIES):
        held = [[*row[:-1], dice.one_of(_CLASSES)] for row in dice.some_of(rows, dice.up_to(_VALIDATION_ROWS))]
        if glance.is_pruned_clearly(root, held, while_growing=while_growing):
            places = listed(range(len(rows) + 1, len(rows) + len(held) + 1))
            return _written(_WORDS, rows + held, dice.one_of(rows)[:-1], validation=places, tie=_(_CLASSES[0]))
    return None


def _for_counting(order: Order) -> str | None:
    """No count is 0, which would settle the answer with no arithmetic."""
    rows = _days(order, _WORDS, order.dice.up_to(order.size))
    case = _days(order, _WORDS, 1)[0][:-1]
    products = []
    for name in _CLASSES:
        own = [row for row in rows if row[-1] == name]
        if len(own) < 3:
            return None
        products.append(float(len(own)))
        for column, value in enumerate(case):
            products[-1] *= sum(row[column] == value for row in own) / len(own)
    return _written(_WORDS, rows, case) if all(products) and order.suits(products) else None


def _messages(order: Order) -> str | None:
    dice, spam = order.dice, order.dice.whole(2, order.size - 2)

    def messages(count: int, own: tuple[str, ...], stray: str) -> list[list[str]]:
        return [[dice.one_of((*own, *own, *_EITHER, stray)) for _k in range(dice.whole(2, 4))] for _i in range(count)]

    sent = {_("spam"): messages(spam, _SPAM, _HAM[0]), _("ham"): messages(order.size - spam, _HAM, _SPAM[0])}
    words = [[word for message in own for word in message] for own in sent.values()]
    vocabulary, added = sorted({*words[0], *words[1]}), order.settings.alpha
    new = dice.some_of(vocabulary, 3)
    products = [
        len(own) * prod((used.count(word) + added) / (len(used) + added * len(vocabulary)) for word in new)
        for own, used in zip(sent.values(), words, strict=True)
    ]
    if not (all(products) and order.suits(products)):
        return None
    rows = [(" ".join(message), name) for name, own in sent.items() for message in own]
    return typed([_("text"), _("class")], rows, message=" ".join(new))


def _product_lines(working: Working) -> dict[str, Worked]:
    classes = working.run.problem.classes
    lines = [line for step in working.steps_with(_PRODUCT)[:1] for line in lines_of(step, _PRODUCT)]
    return dict(zip(classes, lines, strict=True)) if len(lines) == len(classes) else {}


def _products(working: Working) -> list[Blank]:
    blanks = []
    for name, line in _product_lines(working).items():
        blanks += blanks_for(working, line, _("Prior times likelihood for class {name}", name=name))
    return blanks


def _likeliest(working: Working) -> str | None:
    lines = _product_lines(working)
    rivals = greatest_of([*lines.values()]).rivals if lines else []
    return next((name for name, rival in zip(lines, rivals, strict=True) if rival.has_won), None)


_ID3 = Recipe(
    wording=N_("Grow a decision tree on the table with ID3, and use it to classify the new case."),
    draw=_for_branches,
    sizes=range(8, 15),
    size=10,
    kinds=(ENTROPY, usual(GAINS), usual(ROOT_COLUMN), usual(CLASS)),
    settings={"max_depth": 2},
    states=("case",),
    decides=True,
)
_PRUNED = replace(_ID3, settings={}, compares=_ACCURACY)
_ACCURACY_AFTER = usual(numbers("after", N_("Validation accuracy of the pruned tree"), _ACCURACY, ANSWER))

BAYES = Recipe(
    wording=N_("Train a naive Bayes classifier on the table, and use it to classify the new case."),
    draw=_for_counting,
    sizes=range(8, 16),
    size=12,
    kinds=(
        numbers("priors", N_("Each class's prior"), "P(c) =", each=OWN_LABEL),
        usual(Kind("products", N_("Each class's prior times its likelihood"), _products)),
        usual(numbers("posteriors", N_("Each class's posterior"), r"P(c \mid x)", each=OWN_LABEL)),
        usual(predicted(_likeliest)),
    ),
    fixed=("whole_numbers", "variance"),
    states=("query",),
    decides=True,
    compares=_PRODUCT,
)

RECIPES = {
    "id3": _ID3,
    "c45": replace(
        _ID3,
        wording=N_("Grow a decision tree on the table with C4.5, and use it to classify the new case."),
        kinds=(ENTROPY, GAINS, usual(RATIOS), usual(ROOT_COLUMN), usual(CLASS)),
    ),
    "cart": replace(
        _ID3,
        wording=N_("Grow a classification tree on the table with CART, and use it to classify the new case."),
        draw=_for_cart,
        sizes=range(7, 13),
        size=9,
        kinds=(
            IMPURITY,
            usual(ROOT_SPLIT),
            usual(winning_score("score", N_("Weighted impurity that the root's split leaves"))),
            usual(CLASS),
        ),
    ),
    "leaf-penalty": replace(
        _PRUNED,
        wording=N_("Grow the full tree on the table. Then prune it by the cost ΣNₜHₜ + α|T|, summed over its leaves."),
        kinds=(
            GAINS,
            usual(ROOT_COLUMN),
            usual(numbers("before", N_("Cost of the full tree"), _COST)),
            usual(numbers("after", N_("Cost of the pruned tree"), _COST, ANSWER)),
            CLASS,
        ),
        settings={"alpha": 3.0},
        states=("alpha", "case"),
        compares=_COST,
    ),
    "pre-pruning": replace(
        _PRUNED,
        wording=N_("Grow a tree on the training rows, with pre-pruning by the validation rows."),
        draw=partial(_for_validation, while_growing=True),
        kinds=(
            usual(GAINS),
            usual(ROOT_COLUMN),
            usual(numbers("before", N_("Validation accuracy of the root as a leaf"), _ACCURACY)),
            _ACCURACY_AFTER,
            CLASS,
        ),
    ),
    "post-pruning": replace(
        _PRUNED,
        wording=N_("Grow the full tree on the training rows. Then post-prune it by the validation rows."),
        draw=partial(_for_validation, while_growing=False),
        kinds=(
            usual(GAINS),
            usual(ROOT_COLUMN),
            usual(numbers("before", N_("Validation accuracy of the full tree"), _ACCURACY)),
            _ACCURACY_AFTER,
            CLASS,
        ),
    ),
    "naive-bayes": BAYES,
    "spam": replace(
        BAYES,
        wording=N_("Train a naive Bayes classifier on the messages, and use it to classify the new one."),
        draw=_messages,
        sizes=range(4, 9),
        size=5,
        states=(),
    ),
}
