"""Trees on words are grown whole, and those on numbers as far as their first split."""

from functools import partial
from itertools import pairwise

from .information import entropy_of, gain, weighted
from .sheet import Exercise, classes, listed, table

_LEVELS = {"sky": ("cloud", "rain", "sun"), "wind": ("strong", "weak"), "air": ("damp", "dry")}
_CLASSES = ("no", "yes")


def _impurity(sheet, tests, labels, is_gini=False):
    """With the number of rows, and the share of the second class."""
    size = sheet.put(f"Rows with {tests}", len(labels)) if tests else len(labels)
    p = [sheet.put(f"Rows with {tests} ∧ class = {name}", labels.count(name)) / size for name in _CLASSES]
    if not is_gini:
        return sheet.put(f"Entropy of {tests or 'all rows'}", entropy_of(sheet, p)), size, p[1]
    purity = sum(share**2 for share in p)
    gini = purity if sheet.slips("purity") else 1 - purity
    return sheet.put(f"Gini index of {tests or 'all rows'}", gini), size, p[1]


def _of_children(sheet, children):
    impurities, sizes, shares = zip(*children, strict=True)
    return weighted(sheet, [size / sum(sizes) for size in sizes], shares if sheet.slips("share") else impurities)


def _grow(sheet, rows, tests, entropy, columns, by_ratio):
    """The size and the entropy of each leaf."""
    splits = []
    for column in columns if len({row["class"] for row in rows}) > 1 else ():
        parts = {
            " ∧ ".join([*tests, f"{column} = {level}"]): part
            for level in _LEVELS[column]
            if (part := [row for row in rows if row[column] == level])
        }
        if len(parts) < 2:
            continue
        children = [_impurity(sheet, name, [row["class"] for row in part]) for name, part in parts.items()]
        left = sheet.put(f"Conditional entropy given {column}", _of_children(sheet, children))
        score = sheet.put(f"Information gain of {column}", gain(sheet, entropy, left))
        if by_ratio:
            spread = entropy_of(sheet, [size / len(rows) for _entropy, size, _share in children])
            spread = sheet.put(f"Split information of {column}", spread)
            score = sheet.put(f"Gain ratio of {column}", sheet.ratio(score, spread))
        splits.append((score, column, parts, children))
    if not splits:
        return [(len(rows), entropy)]
    _score, column, parts, children = max(splits, key=lambda split: round(split[0], 9))
    others = [one for one in columns if one != column]
    below = zip(parts.items(), children, strict=True)
    return [leaf for (name, part), child in below for leaf in _grow(sheet, part, [name], child[0], others, by_ratio)]


def on_words(rng, by_ratio=False, alpha=None, held_out=0, count=None):
    count = count or rng.randint(9, 14)
    columns = {name: classes(rng, count, levels) for name, levels in {**_LEVELS, "class": _CLASSES}.items()}
    rows = [{name: cells[i] for name, cells in columns.items()} for i in range(count)]

    def work(sheet):
        entropy = _impurity(sheet, "", columns["class"])[0]
        leaves = _grow(sheet, rows, [], entropy, [*_LEVELS], by_ratio)
        if alpha:
            sheet.put("This tree's cost", sum(size * left for size, left in leaves) + alpha * len(leaves))

    text = table(" ".join(columns), [row.values() for row in rows + rng.sample(rows, held_out)])
    if held_out:
        text += f"\nvalidation = {listed(range(count + 1, count + held_out + 1))}"
    return Exercise(text + (f"\nalpha = {alpha}" if alpha else ""), {}, work)


def cuts(x):
    """Each threshold, with the rows on its left and on its right."""
    for low, high in pairwise(sorted(set(x))):
        yield f"{(low + high) / 2:g}", [i for i, v in enumerate(x) if v <= low], [i for i, v in enumerate(x) if v > low]


def cart(rng, ending="depth = 1"):
    x = sorted(rng.sample(range(1, 20), rng.randint(6, 9)))
    y = classes(rng, len(x), _CLASSES)

    def work(sheet):
        sheet.put("Cost of all rows as a leaf", _impurity(sheet, "", y, is_gini=True)[0])
        for at, *sides in cuts(x):
            named = zip((f"x ≤ {at}", f"x > {at}"), sides, strict=True)
            children = [_impurity(sheet, name, [y[i] for i in side], is_gini=True) for name, side in named]
            sheet.put(f"Weighted Gini index of x ≤ {at}", _of_children(sheet, children))

    return Exercise(f"{table('x class', zip(x, y, strict=True))}\n{ending}", {}, work)


def regression_tree(rng):
    x = sorted(rng.sample(range(1, 20), rng.randint(5, 7)))
    y = [rng.randint(-3, 12) for _ in x]

    def error_of(sheet, name, values):
        mean = sheet.put(f"Mean of {name}", sheet.mean(sheet.total(values), len(values)))
        return sheet.put(f"Squared error of {name}", sum((value - mean) ** 2 for value in values))

    def work(sheet):
        error_of(sheet, "all rows", y)
        for at, left, right in cuts(x):
            errors = [
                error_of(sheet, f"x {sign} {at}", [y[i] for i in side]) for sign, side in (("≤", left), (">", right))
            ]
            sheet.put(f"Squared error left by x ≤ {at}", sum(errors))

    return Exercise(f"{table('x y', zip(x, y, strict=True))}\ndepth = 1", {}, work)


EXERCISES = {
    "id3": on_words,
    "c45": partial(on_words, by_ratio=True),
    "leaf-penalty": partial(on_words, alpha=2),
    "pre-pruning": partial(on_words, held_out=3),
    "post-pruning": partial(on_words, held_out=3),
    "cart": cart,
    "cost-complexity": partial(cart, ending="alpha = 0.1"),
    "regression-tree": regression_tree,
}
