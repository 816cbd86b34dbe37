"""Typed `em` exercises: a plain calculation's values are in the solution, and the books' numbers come out."""

import math
import random

import pytest

from tests.graph import as_text, check_appear
from tests.pages.clustering.solving import BOXES, answer, answered, first_least, solved, typed
from tests.support import check_scene


@pytest.mark.parametrize("seed", range(3))
def test_the_three_coins(seed):
    rng = random.Random(seed)
    y, (pi, p, q), met = [1, 0, *rng.choices((0, 1), k=7)], (rng.randint(1, 9) / 10 for _ in range(3)), {}
    tosses = ("y = " + ", ".join(map(str, y)), " ".join(map(str, y)), "tosses = " + "".join("TH"[side] for side in y))
    solution = solved("coins", f"{tosses[seed]}\nπ = {pi}, p = {p}, q = {q}")
    for t in range(2):
        joint = [(pi * (p if side else 1 - p), (1 - pi) * (q if side else 1 - q)) for side in y]
        mu = [b / (b + c) for b, c in joint]
        heads = sum(m * side for m, side in zip(mu, y, strict=True))
        pi, p, q = sum(mu) / len(y), heads / sum(mu), (sum(y) - heads) / (len(y) - sum(mu))
        met[t] = [*mu, sum(mu), heads, pi, p, q, sum(math.log(b + c) for b, c in joint)]
    check_appear(solution, met)


@pytest.mark.parametrize(
    ("start", "end"), [("0.5, 0.5, 0.5", [0.5, 0.6, 0.6]), ("0.4, 0.6, 0.7", [0.4064, 0.5368, 0.6432])]
)
def test_li_hang_9_1(start, end):
    assert answered(solved("coins", f"1,1,0,1,0,0,1,0,1,1\nθ = ({start})")) == pytest.approx(end, abs=5e-5)


@pytest.mark.parametrize(("K", "M", "T"), [(2, 3, 4), (3, 2, 3), (2, 2, 11), (2, 2, 1)])
def test_the_passes_of_an_hmm(K, M, T):
    rng, states = random.Random(T), range(K)

    def chances(count):
        cuts = [0, *sorted(rng.sample(range(1, 10), count - 1)), 10]
        return [(cuts[k + 1] - cuts[k]) / 10 for k in range(count)]

    pi, A, B, o = chances(K), [chances(K) for _ in states], [chances(M) for _ in states], rng.choices(range(M), k=T)
    text = f"A = {A}\nB = {B}\npi = {pi}\nO = {[symbol + 1 for symbol in o]}"
    alpha, beta, ways = [[pi[i] * B[i][o[0]] for i in states]], [[1] * K], []
    delta = alpha[:]
    for t in range(1, T):
        alpha.append([sum(alpha[-1][i] * A[i][j] for i in states) * B[j][o[t]] for j in states])
        beta.insert(0, [sum(A[i][j] * B[j][o[T - t]] * beta[0][j] for j in states) for i in states])
        ways.append([[delta[-1][i] * A[i][j] for i in states] for j in states])
        delta.append([max(ways[-1][j]) * B[j][o[t]] for j in states])
    gamma = [[alpha[t][i] * beta[t][i] / sum(alpha[-1]) for i in states] for t in range(T)]
    path = [first_least([-math.log(value) for value in delta[-1]])]
    for into in reversed(ways):
        path.insert(0, first_least([-math.log(value) for value in into[path[0]]]))
    check_appear(solved("hmm-forward", text, backward=True), {"α": alpha, "β": beta, "γ": gamma, "P": sum(alpha[-1])})
    check_appear(best := solved("hmm-viterbi", text), {"δ": delta, "ways": ways})
    assert "is " + " → ".join(str(i + 1) for i in path) + "." in answer(best)
    for method in ("hmm-forward", "hmm-viterbi"):
        check_scene(typed(method, text))


@pytest.mark.parametrize(
    "seen", ["V = {红, 白}\nO = (红, 白, 红)", "V = red, white\nO = red white red", "O = 0, 1, 0", "V = R, W\nO = RWR"]
)
def test_li_hang_10_2_and_10_3(seen):
    forward, best = solved("hmm-forward", BOXES + seen), solved("hmm-viterbi", BOXES + seen + "\nQ = one, two, three")
    assert answered(forward) == pytest.approx([0.13022], abs=5e-6) and "β" not in as_text(forward)
    check_appear(forward, {"α": [0.1, 0.16, 0.28, 0.077, 0.1104, 0.0606, 0.04187]})
    check_appear(best, {"δ": [0.028, 0.0504, 0.042, 0.00756, 0.01008, 0.0147]})
    assert "three → three → three" in answer(best) and answered(best) == pytest.approx([0.0147])
