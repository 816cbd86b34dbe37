"""Sheets and mark scheme for 100 students, in Chromium: `python -m benchmarks.assignments [method,method ...]`."""

import argparse
import json
import time
from contextlib import contextmanager
from http.client import HTTPConnection
from threading import Event, Thread
from urllib.parse import urlsplit

import numpy as np

from byhand.homework.methods import offers
from tests.driver import Visit, app, chromium

STUDENTS = 100
USUAL = ("entropy", "naive-bayes", "least-squares", "id3", "kmeans", "adaboost", "naive-bayes,id3,kmeans")


@contextmanager
def another_visitor(url):
    """They change a lab's control five times a second. Yields how long each answer took, in ms."""
    line, waits, done = HTTPConnection(urlsplit(url).netloc), [], Event()

    def post(action, body, key):
        line.request("POST", f"/_byhand/{action}", json.dumps(body), {"X-Byhand-Visit": key})
        return json.load(line.getresponse())

    def visit(number):
        query = f"lab=kmeans&data=blobs&n_clusters={2 + number % 4}"
        post("say", [[number, {"type": "arrive", "path": "clustering", "query": query}]], key)

    def keep_visiting():
        while not done.wait(0.2):
            began = time.perf_counter()
            visit(len(waits) + 2)
            waits.append(1000 * (time.perf_counter() - began))

    key = post("hello", {}, "new")["key"]
    visit(1)
    (thread := Thread(target=keep_visiting)).start()
    try:
        yield waits
    finally:
        done.set()
        thread.join()


def measured(browser, url, methods):
    """Seconds for each Word file, from a visit in which only the first student has been worked out."""
    visit, seconds = Visit(browser, url), []
    visit.open("/assignments")
    for method in methods:
        visit.click(offers()[method].title)
    visit.enter("students", str(STUDENTS))
    with another_visitor(url) as waits:
        for name in ("Sheets: Word", "Mark scheme: Word"):
            began = time.perf_counter()
            visit.download(visit.page.get_by_role("button", name=name).click)
            seconds.append(time.perf_counter() - began)
    visit.context.close()
    return seconds, waits


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignments", nargs="*", default=USUAL)
    wanted = parser.parse_args().assignments
    print("| Exercises | Sheets, s | Mark scheme, s | Both, s | Another visitor's median wait, ms | Longest, ms |")
    print("|---|--:|--:|--:|--:|--:|")
    with app() as url, chromium() as browser:
        for methods in wanted:
            seconds, waits = measured(browser, url, methods.split(","))
            cells = [
                *(f"{one:.1f}" for one in (*seconds, sum(seconds))),
                f"{np.median(waits):.0f}",
                f"{max(waits):.0f}",
            ]
            print(f"| {methods.replace(',', ', ')} |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
