"""How long the server computes on after nobody wants the result: `python -m benchmarks.stopping` (Linux)."""

import http.client
import json
import os
import time
from contextlib import closing, suppress
from pathlib import Path
from threading import Thread

from websockets.exceptions import ConnectionClosed

from byhand.ui.routes import KEY

from .room import file_of, server
from .visitor import Visitor

SLOW_FIT = "lab=gbdt&mode=table&data=upload&n_estimators=200&max_depth=6"
TICK = 0.05  # s


def seconds_until_idle(process, since):
    """To the start of three ticks in which the server hardly ran."""

    def used():
        fields = Path(f"/proc/{process.pid}/stat").read_text().split()
        return (int(fields[13]) + int(fields[14])) / os.sysconf("SC_CLK_TCK")

    marks = [(time.monotonic(), used())]
    while len(marks) < 4 or marks[-1][1] - marks[-4][1] > TICK / 2:
        time.sleep(TICK)
        marks.append((time.monotonic(), used()))
    return marks[-4][0] - since


def ask_for_a_slow_fit(visitor):
    """The answer is not read."""
    visitor.number += 1
    line = http.client.HTTPConnection("127.0.0.1", visitor.port)
    message = {"type": "arrive", "path": "ensembles", "query": SLOW_FIT}
    line.request("POST", "/_byhand/say", json.dumps([[visitor.number, message]]), {KEY: visitor.key})
    time.sleep(0.7)
    return line


def start_comparing(visitor):
    def run():
        with suppress(ConnectionClosed):
            visitor.run_script("compare")

    visitor.open("compare")
    visitor.say("compare", {"type": "run-comparison", "on": True})
    Thread(target=run, daemon=True).start()
    time.sleep(8)


def newer_move(visitor, line):
    visitor.say("slider", {"type": "set", "lab": "ensembles/gbdt", "settings": {"n_estimators": "1"}})


def closed_tab(visitor, line):
    visitor.close()
    if line:
        line.close()


def stop(visitor, line):
    visitor.say("compare", {"type": "run-comparison", "on": False})


if __name__ == "__main__":
    print("| Work | Ended by | Seconds until the server is idle |\n|---|---|--:|")
    content = file_of("100 classes")
    with server() as (process, port):
        for work, begin, end in (
            ("Boosting", ask_for_a_slow_fit, newer_move),
            ("Boosting", ask_for_a_slow_fit, closed_tab),
            ("Compare", start_comparing, stop),
            ("Compare", start_comparing, closed_tab),
        ):
            with closing(Visitor(port)) as visitor:
                visitor.upload(content)
                line = begin(visitor)
                since = time.monotonic()
                end(visitor, line)
                print(f"| {work} | {end.__name__.replace('_', ' ')} | {seconds_until_idle(process, since):.2f} |")
            time.sleep(1)
