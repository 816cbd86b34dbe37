"""Tables at the edges of our limits, and a cap on what opening one may cost (Linux)."""

import multiprocessing
import re
import resource
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from byhand.data import Table
from byhand.stopping import only_while

VIEW_SECONDS = 3
FRAME_SECONDS = 0.3  # for each further step
PAGE_BYTES = 2_000_000
COMPARE_SECONDS = 60
MOST_MEGABYTES = 1024
STOPS_WITHIN = 0.5  # s


def _labelled(X, classes, rng):
    signal = X[:, :5].sum(axis=1) + rng.normal(size=len(X))
    ranks = signal.argsort().argsort()
    labels = np.array([f"c{k}" for k in range(classes)])[ranks * classes // len(X)]
    frame = pd.DataFrame(X, copy=False).add_prefix("x")
    return pd.concat([frame, pd.DataFrame({"y": signal.round(3), "label": labels})], axis=1)


def _numbers(rows, columns, classes=2):
    def make(rng):
        return _labelled(rng.normal(size=(rows, columns)).round(3), classes, rng)

    return make


def _with_text(rows, columns, levels):
    def make(rng):
        names = np.array([f"v{k}" for k in range(levels)])
        text = pd.DataFrame({f"t{j}": rng.choice(names, rows) for j in range(columns)})
        return pd.concat([text, _numbers(rows, 9)(rng)], axis=1)

    return make


def _corpus(rows, words):
    def make(rng):
        vocabulary = np.array([f"w{k}" for k in range(200_000)], dtype=object)
        texts = [" ".join(vocabulary[rng.zipf(1.2, words) % len(vocabulary)]) for _ in range(rows)]
        return pd.DataFrame({"text": texts, "label": rng.choice(["ham", "spam"], rows)})

    return make


SHAPES = {
    "100 x 2,000": _numbers(100, 1998),
    "5,000 x 200": _numbers(5000, 198, 3),
    "49,000 x 2,000": lambda rng: _labelled(rng.integers(10, size=(1998, 49_000)).T, 2, rng),
    "1,000,000 x 20": _numbers(1_000_000, 18, 3),
    "100 classes": _numbers(20_000, 8, 100),
    "100 classes, 500 columns": _numbers(3000, 498, 100),
    "1,500 levels": _with_text(20_000, 1, 1500),
    "100 columns of 100 levels": _with_text(5000, 100, 100),
    "35 MB of text": _corpus(7000, 1000),
    "texts of 1 MB": _corpus(30, 200_000),
}


@cache
def large_table(shape):
    table = Table(SHAPES[shape](np.random.default_rng(0)))
    assert table.columns  # described once, when it is uploaded
    return table


class Cost(NamedTuple):
    value: object
    seconds: float  # of the processor
    megabytes: float  # beyond what the process held before
    deaf: float  # the longest time in which the work could not have been stopped


def _megabytes(field):
    return int(re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024


def measured(work, seconds):
    """In a process of its own, which is ended at five times the caps. It raises what the work raises."""

    def child(pipe):
        before, times = _megabytes("VmRSS"), [time.process_time()]
        resource.setrlimit(resource.RLIMIT_CPU, (5 * seconds,) * 2)
        resource.setrlimit(resource.RLIMIT_AS, (int(_megabytes("VmSize") + 5 * MOST_MEGABYTES) << 20,) * 2)
        try:
            with only_while(lambda: not times.append(time.process_time())):
                value = work()
            times.append(time.process_time())
            pipe.send(Cost(value, times[-1] - times[0], _megabytes("VmHWM") - before, np.diff(sorted(times)).max()))
        except Exception as error:
            pipe.send(RuntimeError(repr(error)))

    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("fork").Process(target=child, args=(theirs,))
    process.start()
    theirs.close()
    try:
        outcome = ours.recv()
    except EOFError:
        outcome = RuntimeError(f"ended after {5 * seconds} s")
    process.join()
    if isinstance(outcome, Exception):
        raise outcome
    return outcome


def check_caps(spent, **caps):
    caps |= {"megabytes": MOST_MEGABYTES, "deaf": STOPS_WITHIN}
    excesses = [f"{name} {spent[name]:.2f} > {most}" for name, most in caps.items() if spent[name] > most]
    assert not excesses, ", ".join(excesses)
