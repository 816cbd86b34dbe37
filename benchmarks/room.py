"""Sixty visitors on loopback, on the labs' examples or their own uploads: `python -m benchmarks.room` (Linux)."""

import argparse
import random
import re
import sys
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np

from byhand.pages import every_lab
from tests import large
from tests.driver import free_port, serving, streamlit

from .samples import large_table
from .visitor import Visitor

VISITORS = 60
PAUSE = 5  # s between two things that a visitor does, on average
IN_A_LAB = 30  # s, until the teacher names the next
REACTION = 3  # s, within which all have followed
WORST_JOBS = (
    ("49,000 x 2,000", "trees/grow", "&mode=columns&data=upload"),
    ("100 x 2,000", "clustering/choose-k", "&data=upload&max_clusters=12"),
    ("5,000 x 200", "ensembles/bias-variance", "&data=upload&resamples=60&size=200&n_estimators=50"),
    ("100 classes", "compare", ""),
)
# The server, with tables that expire in seconds where they would stay for hours.
SOON_EXPIRING = """
import byhand.stage.visits, byhand.ui.server, streamlit.web.cli
byhand.stage.visits.KEPT_SECONDS = byhand.ui.server._TRIM_EVERY = 5
streamlit.web.cli.main()
"""


def file_of(shape):
    return large.large_table(shape).frame.to_csv(index=False).encode()


def pupil(port, seed, content, labs, begins):
    rng = random.Random(seed)
    with closing(Visitor(port)) as visitor:
        if content:
            visitor.upload(content)
        for turn, lab in enumerate(labs):
            word = begins + turn * IN_A_LAB
            time.sleep(max(word + rng.uniform(0, REACTION) - time.monotonic(), 0))
            visitor.leaves_at = word + IN_A_LAB + REACTION
            visitor.open(lab)
            due = time.monotonic() + rng.uniform(0.5, 1.5) * PAUSE
            while max(due, time.monotonic()) < word + IN_A_LAB:
                time.sleep(max(due - time.monotonic(), 0))
                due = time.monotonic() + rng.uniform(0.5, 1.5) * PAUSE
                until = min(due, word + IN_A_LAB)
                rng.choice([partial(visitor.slide, rng), partial(visitor.drag, rng), partial(visitor.play, until)])()
        assert not content or visitor.page["holdings"][0] == "your table “mine.csv”"
    return visitor


def hog(port, files, begins, ends):
    """One worst job after another, each with its upload."""
    time.sleep(max(begins - time.monotonic(), 0))
    with closing(Visitor(port)) as visitor:
        for shape, key, query in cycle(WORST_JOBS):
            if time.monotonic() > ends:
                break
            visitor.upload(files[shape])
            visitor.open(key, query)
            if key == "compare":
                visitor.say("compare", {"type": "run-comparison", "on": True})
                visitor.run_script(key)
            else:
                visitor.play(ends)
    return visitor


def megabytes(process, field):
    return int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) // 1024


@contextmanager
def server(*python):
    command = streamlit("app.py", port := free_port())
    with serving([sys.executable, *python, *command[3:]] if python else command, port) as process:
        Visitor(port).close()  # it has loaded
        yield process, port


def room(files, labs, worst_files):
    with server() as (process, port), ThreadPoolExecutor(VISITORS + 1) as pool:
        begins = time.monotonic() + 15  # all upload first
        busy = pool.submit(hog, port, worst_files, begins, begins + IN_A_LAB * len(labs)) if worst_files else None
        pupils = list(pool.map(lambda seed: pupil(port, seed, files[seed], labs, begins), range(VISITORS)))
        errors = [error for one in (*pupils, *([busy.result()] if busy else [])) for error in one.errors]
        peak = megabytes(process, "VmHWM")
    answers = sorted(answer for one in pupils for answer in one.answers)
    seconds = np.array([answer.seconds for answer in answers])
    times = " | ".join(f"{one:.2f}" for one in np.percentile(seconds, [50, 95, 100]))
    name = ("Own tables" if any(files) else "The labs' examples") + (", with the worst jobs" if busy else "")
    print(f"| {name} | {len(answers)} | {np.mean(seconds <= 0.5):.1%} | {times} | {peak} | {len(errors)} |", flush=True)
    late = Counter(f"{answer.kind} {answer.lab}" for answer in answers if answer.seconds > 0.5)
    return f"{name}, most often late: {late.most_common(6)}. Errors: {Counter(errors).most_common(3) or 'none'}."


def expiry():
    with server("-c", SOON_EXPIRING) as (process, port):
        before, content = megabytes(process, "VmRSS"), large_table(1_000_000).to_csv(index=False).encode()
        for _ in range(5):
            with closing(Visitor(port)) as visitor:
                visitor.upload(content)
                for key in ("svm/margins", "trees/grow"):
                    visitor.open(key)
        time.sleep(20)
        after, peak = (megabytes(process, field) for field in ("VmRSS", "VmHWM"))
    print(f"\nFive uploads of {len(content) / 1e6:.0f} MB: {before} MB before, {peak} at most, {after} once expired.")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labs", nargs="*", help="those that the teacher names, such as svm/margins; six by lot")
    parser.add_argument("--only", choices=["alone", "worst", "expiry"])
    parser.add_argument("--data", choices=["examples", "own"])
    given = parser.parse_args()
    files = [large_table(7600, seed).to_csv(index=False).encode() for seed in range(VISITORS)]
    labs, remarks = given.labs or random.Random(1000).sample(list(every_lab()), 6), []
    print(f"{VISITORS} visitors in {', '.join(labs)}. An own table has {len(files[0]) / 1e6:.2f} MB.\n")
    print("| | Answers | Within 0.5 s | Median (s) | 95% (s) | Longest (s) | Peak memory (MB) | Errors |")
    print("|---|--:|--:|--:|--:|--:|--:|--:|")
    worst = {shape: file_of(shape) for shape, _key, _query in WORST_JOBS} if given.only in (None, "worst") else None
    for data, uploads in {"examples": [None] * VISITORS, "own": files}.items():
        for company, worst_files in {"alone": None, "worst": worst}.items():
            if given.data in (None, data) and given.only in (None, company):
                remarks.append(room(uploads, labs, worst_files))
    print("", *remarks, sep="\n")
    if given.only in (None, "expiry"):
        expiry()


if __name__ == "__main__":
    main()
