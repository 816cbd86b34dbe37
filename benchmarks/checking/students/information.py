"""Entropy, Huffman's code, KL divergence and mutual information."""

import math

from .sheet import Exercise, listed, shares


def entropy_of(sheet, probabilities):
    if 0 in probabilities and sheet.slips("zero-log"):
        return math.nan
    return -sum(p * sheet.log2(p) for p in probabilities if p)


def _terms(sheet, name, ps, term):
    return [sheet.put(f"x{i + 1} in {name}", term(i)) for i, p in enumerate(ps) if p]


def entropy(rng):
    p = shares(rng, rng.randint(3, 5))
    if rng.random() < 0.4:
        p.insert(rng.randrange(len(p)), 0)

    def work(sheet):
        terms = _terms(sheet, "H(P)", p, lambda i: -p[i] * sheet.log2(p[i]))
        sheet.put("Entropy", math.nan if 0 in p and sheet.slips("zero-log") else sum(terms))

    return Exercise(f"P = ({listed(p)})", {}, work)


def huffman(rng):
    p = dict(zip("ABCDE", shares(rng, 5, 100), strict=True))

    def work(sheet):
        groups, lengths = [(share, name) for name, share in p.items()], dict.fromkeys(p, 0)
        for merge in range(1, len(p)):
            (a, first), (b, second), *groups = sorted(groups)
            groups.append((sheet.put(f"Merge {merge}: the probability of the new group", a + b), first + second))
            for name in first + second:
                lengths[name] += 1
        length = sheet.put("Huffman's mean length", sum(p[name] * lengths[name] for name in p))
        sheet.put("Efficiency", sheet.ratio(sheet.put("Entropy", entropy_of(sheet, p.values())), length))

    return Exercise("\n".join(f"{name} {share}" for name, share in p.items()), {}, work)


def kl(rng):
    count = rng.randint(2, 4)
    given = {"P": shares(rng, count), "Q": shares(rng, count)}

    def one_way(sheet, a, b, labels):
        p, q = given[a], given[b]
        own = sheet.put(labels[0], sum(_terms(sheet, f"H({a})", p, lambda i: -p[i] * sheet.log2(p[i]))))
        if sheet.slips("p-and-q"):
            p, q = q, p
        cross = sheet.put("Cross-entropy", sum(_terms(sheet, f"H({a}, {b})", p, lambda i: -p[i] * sheet.log2(q[i]))))
        terms = _terms(sheet, f"KL({a}‖{b})", p, lambda i: p[i] * sheet.log2(sheet.ratio(p[i], q[i])))
        sheet.put(labels[1], sheet.total(terms))
        sheet.put("As a check", cross - own)

    def work(sheet):
        one_way(sheet, "P", "Q", ("Entropy", "Forward KL"))
        one_way(sheet, "Q", "P", ("Entropy of Q", "Reverse KL"))

    return Exercise("\n".join(f"{name} = ({listed(p)})" for name, p in given.items()), {}, work)


def weighted(sheet, sizes, impurities):
    """Of children, whose sizes are shares of their parent."""
    if sheet.slips("unweighted"):
        return sum(impurities) / len(impurities)
    if sheet.slips("children-added:up"):
        return sum(impurities)
    return sum(size * impurity for size, impurity in zip(sizes, impurities, strict=True))


def gain(sheet, parent, children):
    return parent + children if sheet.slips("children-added:to-parent") else parent - children


def mutual_information(rng):
    cells = shares(rng, 4) if rng.random() < 0.7 else rng.sample([0, *shares(rng, 3)], 4)
    joint = [cells[:2], cells[2:]]

    def work(sheet):
        px = [sheet.put(f"Total of X = x{i + 1}", sum(joint[i])) for i in range(2)]
        py = [sheet.put(f"Total of Y = y{j + 1}", joint[0][j] + joint[1][j]) for j in range(2)]
        sheet.put("Entropy of X", entropy_of(sheet, px))
        of_y, of_both = (
            sheet.put("Entropy of Y", entropy_of(sheet, py)),
            sheet.put("Joint entropy", entropy_of(sheet, cells)),
        )
        within = []
        for i in range(2):
            row = [sheet.put(f"y{j + 1} under X = x{i + 1}", sheet.ratio(joint[i][j], px[i])) for j in range(2)]
            within.append(sheet.put(f"Entropy of Y where X is x{i + 1}", entropy_of(sheet, row)))
        left = sheet.put("Conditional entropy", weighted(sheet, px, within))
        sheet.put("Conditional entropy the other way", of_both - of_y)
        sheet.put("Mutual information", gain(sheet, of_y, left))
        terms = []
        for i, j in ((0, 0), (0, 1), (1, 0), (1, 1)):
            apart = sheet.put(f"(x{i + 1}, y{j + 1}), if independent", px[i] * py[j])
            if p := joint[i][j]:
                terms.append(sheet.put(f"(x{i + 1}, y{j + 1}) in KL", p * sheet.log2(p / apart)))
        sheet.put("KL(joint ‖ product)", sheet.total(terms))

    return Exercise("\n".join(map(listed, joint)), {}, work)


EXERCISES = {"entropy": entropy, "huffman": huffman, "kl": kl, "mutual-information": mutual_information}
