"""How much a class's variants differ, and what they cost: `python -m benchmarks.variants [method ...]`."""

import argparse
import time
from itertools import zip_longest

from byhand.homework.assignments import Assignment, Generated, Task, usual_asks, variants_of
from byhand.homework.assignments.recipes import RECIPES
from byhand.lab import Pick


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("methods", nargs="*", default=list(RECIPES))
    parser.add_argument("--students", type=int, default=100)
    arguments = parser.parse_args()
    print("method, ms a variant, variants with a note, different sets of answers, values of each number")
    for method in arguments.methods:
        source = Generated(method)
        assignment = Assignment(students=arguments.students, tasks=(Task(source, asks=usual_asks(source)),))
        began, noted, sheets = time.process_time(), 0, []
        for variant in variants_of(assignment, 0):
            noted += bool(variant.notes)
            questions = (asked.question for asked in variant.asked)
            sheets.append(tuple(round(one.answer, 9) for one in questions if not isinstance(one, Pick)))
        each = 1000 * (time.process_time() - began) / len(sheets)
        print(
            method,
            round(each),
            noted,
            len(set(sheets)),
            [len(set(column)) for column in zip_longest(*sheets)],
            sep=", ",
        )


if __name__ == "__main__":
    main()
