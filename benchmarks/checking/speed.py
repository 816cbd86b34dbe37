"""How long a check takes on large papers. The first on a paper also follows the working back, and later ones do not."""

import gc
import random
import time
from functools import partial

from .rule import to_digits
from .students import boosting, clustering, descent, hidden, trees
from .trial import paper_for, questions_for, typed, worked

LARGE = {
    "ID3, 30 rows": ("id3", partial(trees.on_words, count=30), "base:ln"),
    "k-means, 30 rows": ("kmeans", partial(clustering.kmeans, count=30), "root"),
    "AdaBoost, 30 rows, 3 rounds": ("adaboost", partial(boosting.adaboost, count=30), "half"),
    "A mixture, 30 rows, 3 iterations": ("mixture", partial(hidden.mixture, count=30, iterations=3), "no-prior"),
    "Descent, 30 rows, 2 steps": ("linear-descent", partial(descent.descent, rows=30), "no-rate"),
    "Logistic descent, 5 rows, 30 steps": (
        "logistic-descent",
        partial(descent.descent, is_logistic=True, rows=5, steps=30),
        "uphill",
    ),
}
HEADER = ("Paper", "Cells", "Last cell, wrong", "All cells, right", "All cells, with a slip", "A tenth, with a slip")


def _first_and_again(method, exercise, answers_on):
    paper = paper_for(method, exercise)
    answers, times = answers_on(paper), []
    for _ in range(2):
        gc.collect()
        began = time.process_time()
        paper.check(answers)
        times.append(1000 * (time.process_time() - began))
    return "{:.0f} / {:.0f}".format(*times)


def _last_wrong(paper):
    return {paper.questions[-1]: typed(to_digits(paper.questions[-1].answer * 1.37 + 0.123, 4))}


def _filled(paper, exercise, slip="", every=1):
    questions, cells = questions_for(worked(exercise).cells, paper), worked(exercise, slip=slip).cells
    return {questions[cell]: typed(to_digits(cells[cell], 4)) for cell in [*questions][::every] if cell in cells}


def rows():
    """Milliseconds of processor time, for the first check and for the same again."""
    gc.freeze()  # as the server does
    for name, (method, draw, slip) in LARGE.items():
        exercise = draw(random.Random(name))
        filled = partial(_filled, exercise=exercise)
        ways = (_last_wrong, filled, partial(filled, slip=slip), partial(filled, slip=slip, every=10))
        cells = len(paper_for(method, exercise).questions)
        yield name, cells, *(_first_and_again(method, exercise, way) for way in ways)
