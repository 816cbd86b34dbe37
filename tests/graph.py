"""Walking the working: from each line of a frame or a solution, through its operands, to where they end.

`python -m tests.graph [lab ...]` lists the orphans of those labs.
"""

import random
import sys

import numpy as np

from byhand.homework.solution import Solution
from byhand.lab import Worked
from byhand.lab.digits import Digits
from byhand.lab.notation import Latex, Plain
from byhand.lab.origins import Origin
from byhand.lab.outline import Tabulated
from byhand.lab.trail import Working
from tests.support import check_worked

REPEATS = 6  # lines of a kind already met, from one frame
DIVES = 3  # from one frame, each to the very end
LONGEST_DIVE = 3000


def faults_in(line):
    """What is wrong with this line's own operands."""
    if line.numbers is None:
        return [] if line.result is None else [f"“{line.label}” has a result and no numbers"]
    orphans = [leaf.args[0] for leaf in line.numbers.leaves() if leaf.is_orphan]
    return [f"“{line.label}” has orphans {orphans[:4]} in {Plain().whole(line.numbers)[:90]}"] if orphans else []


def opened(run, leaf):
    """What an operand opens to, which must be about the same number."""
    source = leaf.opens()
    if isinstance(source, Worked):
        found = np.isclose(np.append(source.result, source.settled), leaf.args[0], 1e-7, 1e-12)
        assert found.any(), f"{leaf.args[0]} opens to “{source.label}”, which is {source.result}"
        return source
    assert isinstance(source, Origin)
    if source.kind == "setting":
        assert source.control in [control.name for control in run.view.controls], source.control
    else:
        assert source.text and "—" not in source.text, source.text
    if source.view:
        assert source.view in [view.id for view in run.setup.lab.views]
    elif source.step is not None:
        assert source.step in run.scene.steps, source
    return source


def walk(run, lines):
    """The faults in a line of every kind that can be reached, in a few more, and along a few paths to the end."""
    faults, seen, waiting, later, repeats = [], set(), list(lines), [], 0
    while waiting or (later and repeats < REPEATS):
        repeats += not waiting
        line = (waiting or later).pop(0)
        check_worked(line)
        faults += faults_in(line)
        for source in (opened(run, leaf) for leaf in (line.numbers.operands() if line.numbers else ())):
            if isinstance(source, Worked):
                kind = "".join(sign for sign in source.label + source.formula if not sign.isdigit())
                (later if kind in seen else waiting).append(source)
                seen.add(kind)
    pick = random.Random(0).choice
    for _ in range(DIVES if lines else 0):
        faults += _dive(run, pick(lines), pick)
    return list(dict.fromkeys(faults))


def _dive(run, node, pick):
    for _ in range(LONGEST_DIVE):
        if not isinstance(node, Worked):
            return []
        if faults := faults_in(node):
            return faults
        if not (operands := node.numbers.operands() if node.numbers else []):
            return []
        node = opened(run, pick(operands))
    return [f"“{node.label}” is on a path with no end"]


def faults_of(run):
    """Of the first steps, the opening one and the last."""
    scene, faults = run.scene, []
    for step in sorted({*scene.playlist[:3], scene.opening, scene.playlist[-1]}):
        frame = scene.frame(step)
        faults += walk(run, list(frame.worked))
        Working(run, frame.worked, frame.panels, Digits(frame.worked)).opened_ahead(12)
    return list(dict.fromkeys(faults))


def check_solution(run):
    """Every line is right as shown, can be written as LaTeX, and has no orphan. Returns the solution."""
    solution = Solution.of(run)
    for chapter in solution.chapters:
        for line in chapter.lines:
            check_worked(line, chapter.digits)
            Latex(chapter.digits).line(line)
            assert not faults_in(line), (chapter.title, faults_in(line))
            for leaf in line.numbers.operands() if line.numbers else ():
                opened(run, leaf)
        for table in (part for part in chapter.parts if isinstance(part, Tabulated)):
            assert all(len(row) <= len(table.header) for row in table.rows), table.title
    return solution


def numbers_in(solution):
    """Every number that stands as a line's result or as a table's entry. Operands within a line do not count."""
    found = []
    for chapter in solution.chapters:
        for line in chapter.lines:
            found += np.ravel(line.numbers.value() if line.result is None and line.numbers else line.result).tolist()
        tables = (part for part in chapter.parts if isinstance(part, Tabulated))
        found += [entry for table in tables for row in table.rows for entry in row if isinstance(entry, int | float)]
    return np.array([number for number in found if number is not None], dtype=float)


def check_appear(solution, expected):
    """`expected` has, by name, the values that an independent calculation met on its way."""
    shown = numbers_in(solution)
    for name, values in expected.items():
        for value in np.ravel(np.asarray(values, dtype=float)):
            assert np.isclose(shown, value, 1e-7, 1e-9).any(), f"{name} = {value} is not in the solution"


def as_text(solution):
    """To read in a terminal."""
    out = [f"# {solution.title}"]
    for chapter in solution.chapters:
        plain = Plain(chapter.digits)

        def entry(part, in_table=True, plain=plain, digits=chapter.digits):
            if isinstance(part, Worked):
                name, formula, numbers, exact, result = plain.line(part)
                forms = [*(() if in_table else (name, "".join(formula))), "".join(numbers), exact, result]
                return ("" if in_table else f"{part.label}: ") + " = ".join(filter(None, forms))
            if isinstance(part, int | float):
                return digits.decimal(part)
            return plain.whole(part) if hasattr(part, "op") else getattr(part, "latex", part or "")

        out.append(f"\n## {chapter.title}")
        for part in chapter.parts:
            if isinstance(part, Tabulated):
                out += [part.title, *("  | " + " | ".join(map(entry, row)) for row in (part.header, *part.rows))]
            else:
                out.append(entry(part, False) if isinstance(part, str | Worked) else f"[picture: {part.title}]")
    return "\n".join(out)


if __name__ == "__main__":
    from byhand.pages import every_lab
    from tests.pages.test_graph import faults_by_view

    for lab in (lab for key, lab in every_lab().items() if not sys.argv[1:] or {*key.split("/")} & {*sys.argv[1:]}):
        for view, faults in faults_by_view(lab).items():
            print(f"{lab.id}/{view}", *faults[:12], sep="\n    ")
