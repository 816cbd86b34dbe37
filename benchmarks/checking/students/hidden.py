"""EM for a mixture and for three coins, and the passes of a hidden Markov model."""

import math
from functools import partial

from .sheet import Exercise, classes, listed, shares


def bell(x, mean, variance):
    return math.exp(-((x - mean) ** 2) / (2 * variance)) / math.sqrt(2 * math.pi * variance)


def _densities(sheet, x, weights, means, variances):
    """For each row, each component's part of its density, and the whole."""
    for i, one in enumerate(x, 1):
        own = [sheet.put(f"Density of component {k + 1} at row {i}", bell(one, means[k], variances[k])) for k in (0, 1)]
        parts = own if sheet.slips("no-prior") else [weights[k] * own[k] for k in (0, 1)]
        yield parts, sheet.put(f"Density at row {i}", sum(parts))


def mixture(rng, count=None, iterations=1):
    x = sorted(rng.sample(range(1, 2 * count if count else 11), count or rng.randint(4, 6)))
    start = shares(rng, 2, 5), [x[1], x[-1]], [rng.choice([4, 9]) * (count or 1) for _ in range(2)]

    def work(sheet):
        weights, means, variances = map(list, start)
        rows = [*_densities(sheet, x, weights, means, variances)]
        sheet.put("Log-likelihood at the start", sheet.total(sheet.ln(whole) for _parts, whole in rows))
        for t in range(1, iterations + 1):
            for k in (0, 1):
                name = f"component {k + 1}"
                got = [parts[k] if sheet.slips("joint") else sheet.ratio(parts[k], whole) for parts, whole in rows]
                got = [sheet.put(f"E-step {t}: share of {name} at row {i}", share) for i, share in enumerate(got, 1)]
                size = sheet.put(f"Size of {name} in M-step {t}", sum(got))
                weights[k] = sheet.put(f"Weight of {name} after M-step {t}", size / len(x))
                size = len(x) if sheet.slips("all-rows") else size
                whole = sheet.put(f"Weighted sum of x, {name}", sum(g * one for g, one in zip(got, x, strict=True)))
                means[k] = sheet.put(f"Mean of {name} after M-step {t}", sheet.ratio(whole, size))
                squares = sum(g * (one - means[k]) ** 2 for g, one in zip(got, x, strict=True))
                squares = sheet.put(f"Weighted squares of x, {name}", squares)
                variances[k] = sheet.put(f"Variance of {name} after M-step {t}", sheet.ratio(squares, size))
            rows = [*_densities(sheet, x, weights, means, variances)]
            sheet.put(f"Log-likelihood after M-step {t}", sheet.total(sheet.ln(whole) for _parts, whole in rows))

    given = "\n".join(
        f"{name} = {listed(one)}" for name, one in zip(("weights", "means", "variances"), start, strict=True)
    )
    return Exercise(f"x = {listed(x)}\n{given}\niterations = {iterations}", {}, work)


def coins(rng):
    y, start = classes(rng, rng.randint(7, 12), [0, 1]), [one / 10 for one in rng.sample(range(1, 10), 3)]
    heads, tails = sum(y), len(y) - sum(y)

    def likelihood(sheet, pi, p, q):
        head = pi * p + (1 - pi) * q
        return heads * sheet.ln(head) + tails * sheet.ln(1 - head)

    def share(sheet, side, b, c):
        label = f"E-step 1: chance that a {side} came from coin B"
        return sheet.put(label, b if sheet.slips("joint") else sheet.ratio(b, b + c))

    def work(sheet):
        pi, p, q = start
        sheet.put("Log-likelihood at the start", likelihood(sheet, pi, p, q))
        of_head = share(sheet, "head (1)", pi * p, (1 - pi) * q)
        of_tail = share(sheet, "tail (0)", pi * (1 - p), (1 - pi) * (1 - q))
        learnt = []
        for coin, head, tail in (("B", of_head, of_tail), ("C", 1 - of_head, 1 - of_tail)):
            tosses = sheet.put(f"Expected tosses of coin {coin}", heads * head + tails * tail)
            if coin == "B":
                learnt.append(sheet.put("π after M-step 1", sheet.mean(tosses, len(y))))
            expected = sheet.put(f"Expected heads of coin {coin}", heads * head)
            learnt.append(sheet.put(f"Coin {coin} after M-step 1", sheet.ratio(expected, tosses)))
        sheet.put("Log-likelihood after M-step 1", likelihood(sheet, *learnt))

    return Exercise("y = {}\nπ = {}, p = {}, q = {}\niterations = 1".format(listed(y), *start), {}, work)


def hmm(rng, is_viterbi=False):
    states = range(rng.randint(2, 3))
    A, B = ([shares(rng, width, 10) for _ in states] for width in (len(states), 2))
    pi, seen = shares(rng, len(states), 10), rng.choices([0, 1], k=rng.randint(3, 4))

    def joined(sheet, paths):
        return max(paths) if is_viterbi != sheet.slips("sum-or-largest") else sum(paths)

    def into(sheet, before, j):
        if is_viterbi:
            return joined(sheet, [sheet.put(f"From state {i + 1}", before[i] * A[i][j]) for i in states])
        return joined(sheet, [before[i] * (A[j][i] if sheet.slips("transposed") else A[i][j]) for i in states])

    def work(sheet):
        row = None
        for t, symbol in enumerate(seen, 1):
            reached = [into(sheet, row, j) for j in states] if row else pi
            emitted = [reached[j] * (1 if sheet.slips("no-emission") else B[j][symbol]) for j in states]
            row = [sheet.put(f"State {j + 1} at time {t}", emitted[j]) for j in states]
        sheet.put("The best path" if is_viterbi else "The whole sequence", joined(sheet, row))

    colours = listed(("red", "white")[symbol] for symbol in seen)
    return Exercise(f"A = {A}\nB = {B}\nπ = ({listed(pi)})\nV = red, white\nO = {colours}", {}, work)


EXERCISES = {"mixture": mixture, "coins": coins, "hmm-forward": hmm, "hmm-viterbi": partial(hmm, is_viterbi=True)}
