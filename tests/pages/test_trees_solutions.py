"""The trees' full solutions, from typed text, against plain calculations and the books."""

import math
import random
from contextlib import suppress

import pytest

from byhand.engine.errors import InputError
from byhand.homework.exercise import Exercise
from byhand.homework.givens import read_givens
from byhand.homework.methods import offers
from byhand.homework.solution import Solution
from byhand.lab.outline import Tabulated
from byhand.pages.trees import families, grow, prune, regression
from tests.graph import as_text, check_appear, check_solution, faults_of
from tests.pages import plain_trees as plain
from tests.support import build, check_scene, opening, results, script_result

LABS = (grow.LAB, families.LAB, regression.LAB, prune.LAB)
BASES = {"2": 2, "e": math.e, "10": 10}
LOANS = """年龄 有工作 有自己的房子 信贷情况 类别
青年 否 否 一般 否\n青年 否 否 好 否\n青年 是 否 好 是\n青年 是 是 一般 是\n青年 否 否 一般 否
中年 否 否 一般 否\n中年 否 否 好 否\n中年 是 是 好 是\n中年 否 是 非常好 是\n中年 否 是 非常好 是
老年 否 是 非常好 是\n老年 否 是 好 是\n老年 是 否 好 是\n老年 是 否 非常好 是\n老年 否 否 一般 否"""
MELONS = """编号 色泽 根蒂 敲声 纹理 脐部 触感 好瓜
1 青绿 蜷缩 浊响 清晰 凹陷 硬滑 是\n2 乌黑 蜷缩 沉闷 清晰 凹陷 硬滑 是\n3 乌黑 蜷缩 浊响 清晰 凹陷 硬滑 是
4 青绿 蜷缩 沉闷 清晰 凹陷 硬滑 是\n5 浅白 蜷缩 浊响 清晰 凹陷 硬滑 是\n6 青绿 稍蜷 浊响 清晰 稍凹 软粘 是
7 乌黑 稍蜷 浊响 稍糊 稍凹 软粘 是\n8 乌黑 稍蜷 浊响 清晰 稍凹 硬滑 是\n9 乌黑 稍蜷 沉闷 稍糊 稍凹 硬滑 否
10 青绿 硬挺 清脆 清晰 平坦 软粘 否\n11 浅白 硬挺 清脆 模糊 平坦 硬滑 否\n12 浅白 蜷缩 浊响 模糊 平坦 软粘 否
13 青绿 稍蜷 浊响 稍糊 凹陷 硬滑 否\n14 浅白 稍蜷 沉闷 稍糊 凹陷 硬滑 否\n15 乌黑 稍蜷 浊响 清晰 稍凹 软粘 否
16 浅白 蜷缩 浊响 模糊 平坦 硬滑 否\n17 青绿 蜷缩 沉闷 稍糊 稍凹 硬滑 否"""
TENNIS = """outlook temperature humidity windy play
sunny hot high FALSE no\nsunny hot high TRUE no\novercast hot high FALSE yes\nrainy mild high FALSE yes
rainy cool normal FALSE yes\nrainy cool normal TRUE no\novercast cool normal TRUE yes\nsunny mild high FALSE no
sunny cool normal FALSE yes\nrainy mild normal FALSE yes\nsunny mild normal TRUE yes\novercast mild high TRUE yes
overcast hot normal FALSE yes\nrainy mild high TRUE no"""


def typed(method, text, **answers):
    offer = offers()[method]
    return Exercise(offer, read_givens(text, offer.method), answers).run


def exercise(seed, columns, targets=("good", "poor", "rare"), n=10):
    """Rows, a new case with values that they have, and both as text. A column is its letters, or None for numbers."""
    draw = random.Random(seed)
    rows = [[*(draw.choice(one or range(1, 8)) for one in columns), draw.choice(targets)] for _ in range(n)]
    case = [draw.choice(rows)[j] for j in range(len(columns))]
    header = [*(f"col{letter}" for letter in "ABCD"[: len(columns)]), "target"]
    lines = [", ".join(map(str, row)) for row in (header, *rows, case)]
    return rows, case, "\n".join(lines[:-1]) + f"\nnew = {lines[-1]}"


def rules(solution):
    (table,) = (p for p in solution.chapters[-1].parts if isinstance(p, Tabulated) and p.title.startswith("One rule"))
    return {row[0]: row[1] for row in table.rows}


def check(run, met, tree, case=None):
    solution = check_solution(run)
    check_appear(solution, {"a value on the way": met})
    assert len(rules(solution)) == len(tree.leaves())
    if case and isinstance(answer := tree.predict(case), str):
        assert solution.chapters[-1].parts[-1].endswith(f"target = {answer}.")
    elif case:
        assert solution.chapters[-1].lines[-1].result == pytest.approx(answer)


@pytest.mark.parametrize("method", [id for id, one in offers().items() if one.lab in LABS])
def test_each_example_solves(method):
    run = typed(method, offers()[method].method.example)
    assert offers()[method].is_plain or "For the new case" in as_text(check_solution(run))
    assert not faults_of(run)


@pytest.mark.parametrize("base", BASES)
@pytest.mark.parametrize(("method", "average"), [("id3", False), ("c45", False), ("c45", True)])
def test_id3_and_c45_show_every_column_at_every_node(method, average, base):
    for seed in range(2):
        rows, case, text = exercise(f"{seed}{base}", ["pqr", "uv", None if method == "c45" else "klm"])
        tree = plain.quinlan(rows, met := [], c45=method == "c45", base=BASES[base], average=average)
        check(typed(method, text, base=base, average_gain=average), met, tree, case)


@pytest.mark.parametrize("one_level", [True, False])
@pytest.mark.parametrize("criterion", ["gini", "entropy", "mean_square"])
def test_cart_shows_every_split_at_every_node(criterion, one_level):
    is_number, checked = criterion == "mean_square", 0
    for seed in range(5):
        rows, _case, text = exercise(seed, ["pqrs", None], *[[n / 2 for n in range(40)]] * is_number)
        text, case = text.rpartition("\n")[0] + "\nnew = {}, {}".format(*rows[0]), rows[0]
        with suppress(LookupError):
            tree = plain.cart(rows, met := [], getattr(plain, criterion), one_level=one_level, depth=3)
            answers = {"one_level": one_level, "max_depth": 3} | ({} if is_number else {"criterion": criterion})
            check(typed("regression-tree" if is_number else "cart", text, **answers), met, tree, case)
            checked += 1
    assert checked >= 3


@pytest.mark.parametrize("unit", ["share", "rows"])
@pytest.mark.parametrize("cost", ["gini", "error_rate", "mean_square"])
def test_cost_complexity_shows_every_link_in_every_round(cost, unit):
    is_number, checked = cost == "mean_square", 0
    for seed in range(5):
        rows, _case, text = exercise(seed, [None, None], *[[n / 2 for n in range(40)]] * is_number, n=8)
        tree, total = (
            plain.cart(rows, met := [], plain.mean_square if is_number else plain.gini),
            8 if unit == "share" else 1,
        )
        try:
            trees = plain.weakest_links(tree, met, getattr(plain, cost), total)
        except LookupError:
            continue
        alpha = 0.77 / total
        costs = [fit + alpha * leaves for leaves, fit in trees]
        run = typed(
            "cost-complexity", text, ccp_alpha=alpha, cost_unit=unit, cost="error" if "err" in cost else "impurity"
        )
        check_appear(solution := check_solution(run), {"a value on the way": met, "cost": costs})
        assert len(rules(solution)) == trees[costs.index(min(costs))][0]
        if cost == "error_rate":  # scikit-learn, which the other scripts use, may break ties otherwise
            assert script_result(run)["leaves"] == len(rules(solution))
        checked += 1
    assert checked >= 3


@pytest.mark.parametrize("base", BASES)
def test_the_penalty_shows_each_cost(base):
    for seed, alpha in enumerate([0.4, 0.9, 1.7]):
        rows, case, text = exercise(seed, ["pqr", "uv", "kl"])
        tree = plain.quinlan(rows, met := [], base=BASES[base])

        def cost(root, alpha=alpha):
            return sum(len(leaf.rows) * plain.entropy(leaf.rows, BASES[base]) + alpha for leaf in root.leaves())

        plain.cut_back(tree, met, cost, lambda split, leaf: leaf <= split, twigs_only=True)
        check(run := typed("leaf-penalty", f"{text}\nα = {alpha}", base=base), met, tree, case)
        assert script_result(run) == {"leaves": len(tree.leaves())}


@pytest.mark.parametrize("favoured", ["good", "poor"])
@pytest.mark.parametrize("way", ["pre", "post", "post, cutting ties"])
def test_validation_rows_can_be_said(way, favoured):
    for seed in range(2):
        rows, case, text = exercise(seed, ["pqr", "uv", "kl"], ("good", "poor"), n=14)
        aside = [rows[i - 1] for i in (2, 5, 9, 10, 11)]
        kept = [row for i, row in enumerate(rows, 1) if i not in (2, 5, 9, 10, 11)]
        tree = plain.quinlan(kept, [], favoured=favoured, table=rows)

        def accuracy(root, aside=aside):
            return sum(root.predict(row) == row[-1] for row in aside) / len(aside)

        met = []
        if way == "pre":
            plain.pre_prune(tree, met, accuracy)
        else:
            plain.cut_back(tree, met, accuracy, lambda split, leaf: leaf > split or ("ties" in way and leaf == split))
        answers = {"cut_ties": True} if "ties" in way else {}
        run = typed(f"{way.partition(',')[0]}-pruning", f"{text}\nvalidation = 2, 5, 9-11\ntie = {favoured}", **answers)
        check(run, met, tree, case)
        assert script_result(run) == {"leaves": len(tree.leaves())} and not len(run.problem.y_test)


def printed(run, title):
    """The last entry of each row of the first split's tables that have this in their header."""
    chapter = next(one for one in check_solution(run).chapters if one.title.startswith("Split 1"))
    tables = (part for part in chapter.parts if isinstance(part, Tabulated))
    rows = (
        row for table in tables if title == getattr(table.header[-1], "latex", table.header[-1]) for row in table.rows
    )
    return {row[0]: getattr(row[-1], "result", None) or row[-1].value() for row in rows}


def test_li_hangs_loans():
    gains = {"年龄": 0.083, "有工作": 0.324, "有自己的房子": 0.420, "信贷情况": 0.363}
    assert printed(typed("id3", LOANS), "gain") == pytest.approx(gains, abs=5e-4)
    check_appear(Solution.of(typed("id3", LOANS)), {"no house": [0.2516291674, 0.9182958341, 0.4738513896]})
    ginis = {
        "年龄 = 青年": 0.44,
        "年龄 = 中年": 0.48,
        "年龄 = 老年": 0.44,
        "有工作 = 否": 0.32,
        "有自己的房子 = 否": 0.27,
    }
    ginis |= {"信贷情况 = 非常好": 0.36, "信贷情况 = 好": 0.47, "信贷情况 = 一般": 0.32}
    assert printed(typed("cart", LOANS), r"\mathrm{Gini}(D, A)") == pytest.approx(ginis, abs=5e-3)


def test_zhous_melons():
    gains = {"色泽": 0.109, "根蒂": 0.143, "敲声": 0.141, "纹理": 0.381, "脐部": 0.289, "触感": 0.006}
    run = typed("id3", MELONS)
    assert printed(run, "gain") == pytest.approx(gains, abs=1e-3)
    solution = Solution.of(run)
    assert "“根蒂”, “脐部”, “触感” tie for the greatest gain" in as_text(solution)
    assert len(rules(solution)) == 9 and rules(solution)["纹理 = 清晰 ∧ 根蒂 = 稍蜷 ∧ 色泽 = 浅白"] == "是"


def test_quinlans_tennis():
    ratios = {"outlook": 0.156, "temperature": 0.019, "humidity": 0.152, "windy": 0.049}
    assert printed(typed("c45", TENNIS), "gain ratio") == pytest.approx(ratios, abs=1e-3)


def test_li_hangs_ten_points():
    text = "x: 1 2 3 4 5 6 7 8 9 10\ny: 5.56 5.70 5.91 6.40 6.80 7.05 8.90 8.70 9.00 9.05"
    errors = [15.72, 12.07, 8.36, 5.78, 3.91, 1.93, 8.01, 11.73, 15.74]
    assert list(printed(typed("regression-tree", text), "m(s)").values()) == pytest.approx(errors, abs=0.015)


def test_c45_shares_out_a_case_with_a_blank():
    run = typed("c45", f"{TENNIS}\nnew = ?, hot, high, FALSE")
    answer = check_solution(run).chapters[-1]
    assert [line.result for line in answer.lines if line.label == "The new case"] == pytest.approx([5 / 14, 9 / 14])
    gappy = build(families.LAB, "watermelon-missing", mode="one", family="c45")
    check_appear(check_solution(gappy), {"weights": [7 + 14 / 15, 5 + 10 / 15, 3 + 6 / 15]})


def test_a_value_that_the_table_lacks_is_said_to_be_so():
    text = f"{TENNIS}\nnew = foggy, hot, high, FALSE"
    assert "none has this value" in as_text(Solution.of(typed("id3", text)))
    assert "takes blank and unseen values" in as_text(Solution.of(typed("cart", text)))


@pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.id)
def test_a_case_lights_its_path_in_every_tree(lab):
    for view in (view for view in lab.views if any(control.name == "case" for control in view.controls)):
        data, case = ("sine", "1") if lab is regression.LAB else ("loan", "old, no, no, good")
        run = build(lab, data, mode=view.id, case=case, **({"ccp_alpha": 0.0} if view.id == "ccp" else {}))
        check_scene(run)
        assert any(trace.get("line", {}).get("width") == 3.5 for trace in opening(run).panels[0].traces), view.id
        assert "For the new case" in as_text(Solution.of(run)), view.id


def test_a_case_stops_where_the_tree_was_cut():
    runs = [build(prune.LAB, "loan", mode="penalty", alpha=alpha, case="old, no, no, good") for alpha in (1.0, 20.0)]
    assert [results(opening(run))["The new case"] for run in runs] == [1, 9 / 15]


@pytest.mark.parametrize(
    ("said", "cause"), [("4, 99", "“99”"), ("1-14", "none is left"), ("four", "“four”"), ("9-3", "“9-3”")]
)
def test_validation_rows_that_the_table_lacks_are_named(said, cause):
    with pytest.raises(InputError, match=cause):
        opening(typed("post-pruning", TENNIS, validation=said))
