"""Typed exercises in entropy, KL, Huffman's code and mutual information, against plain calculations."""

import math
import random
from fractions import Fraction

import pytest

from byhand.engine.errors import InputError
from byhand.homework.methods import offers
from byhand.i18n import speaking
from byhand.lab.outline import Tabulated
from tests.graph import as_text, check_appear, check_solution, faults_of
from tests.pages.test_bayes_knn_solutions import answer, run_of
from tests.support import check_scene, script_result

SEEDS = range(3)
units = pytest.mark.parametrize(("unit", "base"), [("bits", 2), ("nats", math.e), ("hartleys", 10)])


def drawn(seed, count):
    """As they are typed, and as probabilities. Odd seeds type fractions, and even ones counts."""
    draw = random.Random(seed)
    counts = [draw.randint(1, 20) for _k in range(count)]
    typed = [f"{n}/{sum(counts)}" if seed % 2 else str(n) for n in counts]
    return typed, [n / sum(counts) for n in counts]


def entropy(shares, base):
    return -sum(p * math.log(p, base) for p in shares)


@pytest.mark.parametrize("method", ["entropy", "kl", "huffman", "mutual-information"])
def test_each_example_solves_in_both_languages(method):
    run = run_of(method, offers()[method].method.example)
    check_scene(run, every_frame=True)
    assert check_solution(run).chapters[-1].lines and not faults_of(run)
    with speaking("zh"):
        assert "熵" in as_text(check_solution(run_of(method, offers()[method].method.example)))


@units
@pytest.mark.parametrize("seed", SEEDS)
def test_entropy(seed, unit, base):
    typed, P = drawn(seed, 3 + 2 * seed)
    run = run_of("entropy", ", ".join(typed), unit=unit)
    check_appear(check_solution(run), {"p": P, "terms": [-p * math.log(p, base) for p in P], "H": entropy(P, base)})
    assert script_result(run) == pytest.approx(entropy(P, base))


@units
@pytest.mark.parametrize("seed", SEEDS)
def test_cross_entropy_and_kl_both_ways(seed, unit, base):
    (typed_p, P), (typed_q, Q) = drawn(seed, 5), drawn(seed + 7, 5)
    run = run_of("kl", f"P = ({', '.join(typed_p)})\nQ = ({', '.join(typed_q)})", unit=unit)
    solution, script = check_solution(run), script_result(run)
    for name, first, second in (("P, Q", P, Q), ("Q, P", Q, P)):
        pairs = list(zip(first, second, strict=True))
        terms = {
            "entropy": [-p * math.log(p, base) for p in first],
            "cross_entropy": [-p * math.log(q, base) for p, q in pairs],
            "kl": [p * math.log(p / q, base) for p, q in pairs],
        }
        sums = {key: sum(values) for key, values in terms.items()}
        check_appear(solution, terms | {"p": first, "sums": list(sums.values())})
        assert script[name] == pytest.approx(sums)


def test_q_may_be_typed_first_and_a_zero_makes_one_way_infinite():
    run = run_of("kl", "Q = 1, 0\nP = 1/2, 1/2")
    check_scene(run)
    solution = check_solution(run)
    results = {line.label: line.result for line in solution.chapters[-1].lines}
    assert (results["Forward KL"], results["Reverse KL"]) == (math.inf, 1)
    assert "Q gives probability 0 to what can happen under P (x2)" in as_text(solution)


@pytest.mark.parametrize(
    ("method", "text", "cause"),
    [
        ("kl", "P = 0.5, 0.5", "one list of numbers for each"),
        ("entropy", "P = 1, 2\nQ = 3, 4", "one list of numbers for each"),
        ("entropy", "1, -2, 3", "negative"),
        ("huffman", "0, 0", "at least one entry above 0"),
        ("huffman", ", ".join("1" * 21), "at most"),
    ],
)
def test_lists_that_do_not_fit_are_refused_with_the_cause(method, text, cause):
    with pytest.raises(InputError) as refusal:
        check_scene(run_of(method, text))
    assert cause in refusal.value.template


@pytest.mark.parametrize("seed", range(6))
def test_huffman(seed):
    typed, P = drawn(seed, 3 + seed)
    names = "ABCDEFGH"[: len(P)]
    waiting, merged = sorted(Fraction(p).limit_denominator(1000) for p in P), []
    while len(waiting) > 1:
        merged.append(waiting[0] + waiting[1])
        waiting = sorted([merged[-1], *waiting[2:]])
    length = float(sum(merged))  # each merge adds a bit to every word beneath it
    solution = check_solution(run_of("huffman", ", ".join(map(": ".join, zip(names, typed, strict=True)))))
    check_appear(solution, {"merges": merged, "L": length, "H": entropy(P, 2), "efficiency": entropy(P, 2) / length})
    (table,) = (part for part in solution.chapters[-1].parts if isinstance(part, Tabulated))
    words = [row[2] for row in table.rows]
    assert "".join(row[0] for row in table.rows) == names
    assert all(sum(other.startswith(word) for other in words) == 1 for word in words)
    assert sum(p * len(word) for p, word in zip(P, words, strict=True)) == pytest.approx(length)


def test_a_certain_outcome_needs_no_bits():
    assert "no bits are needed" in as_text(check_solution(run_of("huffman", "A: 5, B: 0")))


@units
@pytest.mark.parametrize("seed", SEEDS)
def test_mutual_information(seed, unit, base):
    typed, cells = drawn(seed, 6)
    rows = [cells[:3], cells[3:]]
    px, py = list(map(sum, rows)), list(map(sum, zip(*rows, strict=True)))
    given = [[p / sum(row) for p in row] for row in rows]
    own = [entropy(row, base) for row in given]
    products = [x * y for x in px for y in py]
    terms = [p * math.log(p / q, base) for p, q in zip(cells, products, strict=True)]
    found = {"px": px, "py": py, "given": given, "own": own, "products": products, "terms": terms, "I": sum(terms)}
    found["H"] = [entropy(shares, base) for shares in (px, py, cells)]
    found["conditional"] = [px[0] * own[0] + px[1] * own[1], entropy(px, base) - sum(terms)]
    text = " ".join(typed[:3]) + "\n" + " ".join(typed[3:])
    check_appear(check_solution(run_of("mutual-information", text, unit=unit)), found)


def test_a_joint_table_keeps_its_names():
    solution = check_solution(
        run_of("mutual-information", "| | wet | dry |\n|---|---|---|\n| rain | 3 | 1 |\n| sun | 0 | 4 |")
    )
    assert "Entropy of Y where X is rain" in as_text(solution) and "(sun, dry)" in as_text(solution)
    assert answer(solution).endswith("= 0.5488")
