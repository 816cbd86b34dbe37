"""Thirty visitors on loopback, each with an upload of their own: `python -m benchmarks.room` (Linux).

Each visitor makes a browser's requests directly, since thirty browsers would need the cores that are being measured.
"""

import argparse
import asyncio
import json
import random
import re
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import requests
import websockets
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState

from byhand.pages import every_lab
from byhand.ui.routes import KEY
from tests.driver import free_port, serving, streamlit

from .samples import large_table

VISITORS = 30
PAUSE = 5
MOVES_IN_A_LAB = 4


class Visitor:
    def __init__(self, socket, url):
        self.socket, self.url, self.key, self.tab = socket, url, "new", None
        self.errors, self.answers = [], []

    def post(self, action, body, **headers):
        with requests.Session() as http:
            http.trust_env = False
            return http.post(f"{self.url}/_byhand/{action}", body, headers={KEY: self.key} | headers)

    async def show_page(self, topic):
        """Streamlit's share: it runs the script once for each change of topic."""
        message = BackMsg()
        message.rerun_script.page_name = topic
        if self.tab:  # the component through which a browser gives Streamlit its key
            told = json.dumps({"visit": {"key": self.key}})
            message.rerun_script.widget_states.widgets.append(WidgetState(id=self.tab, json_value=told))
        await self.socket.send(message.SerializeToString())
        while not (heard := ForwardMsg.FromString(await self.socket.recv())).HasField("script_finished"):
            element = heard.delta.new_element
            if element.bidi_component.id.endswith("-tab"):
                self.tab = element.bidi_component.id
            if element.HasField("exception") or element.alert.format == Alert.ERROR:
                self.errors.append(self.lab)

    async def say(self, message, began):
        answer = await asyncio.to_thread(self.post, "say", json.dumps([[len(self.answers) + 1, message]]))
        self.answers.append((time.perf_counter() - began, self.lab))
        if not answer.ok or "could not draw" in answer.text:
            self.errors.append(self.lab)
        self.page = answer.json()

    async def open(self, key):
        self.lab, began = key, time.perf_counter()
        topic, lab = key.split("/")
        await self.show_page(topic)
        await self.say({"type": "arrive", "path": topic, "query": f"lab={lab}"}, began)

    async def begin(self, content):
        self.key = (await asyncio.to_thread(self.post, "hello", "{}")).json()["key"]
        await asyncio.to_thread(self.post, "upload_file", content, **{"X-Byhand-Name": "mine.csv"})
        await self.open("svm/margins")
        assert "data=upload" in self.page["address"]

    async def move(self, rng):
        """Any slider, to anywhere in its range. A lab with none is opened again."""
        sliders = [field for field in self.page["regions"]["side"][-1]["fields"] if field["kind"] == "slider"]
        if not sliders:
            return await self.open(self.lab)
        slider = rng.choice(sliders)
        if stops := slider.get("stops"):
            text = rng.choice(stops)
        else:
            low, high, step = slider["range"]
            text = f"{low + step * rng.randint(0, int((high - low) / step + 1e-9)):.10g}"
        return await self.say(slider["send"] | {"text": text}, time.perf_counter())


async def visit(port, seed, content, seconds, pause):
    rng, labs = random.Random(seed), list(every_lab())
    await asyncio.sleep(rng.uniform(0, 2 * pause))
    async with websockets.connect(
        f"ws://127.0.0.1:{port}/_stcore/stream", subprotocols=["streamlit"], max_size=None, proxy=None
    ) as socket:
        visitor, end = Visitor(socket, f"http://127.0.0.1:{port}"), time.monotonic() + seconds
        await visitor.begin(content)
        turn = 0
        while time.monotonic() < end:
            await asyncio.sleep(rng.uniform(0.5, 1.5) * pause)
            await (visitor.move(rng) if turn % (MOVES_IN_A_LAB + 1) else visitor.open(rng.choice(labs)))
            turn += 1
        return visitor


async def room(port, files, first_seed, seconds, pause):
    asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(VISITORS))
    return await asyncio.gather(*(visit(port, first_seed + i, file, seconds, pause) for i, file in enumerate(files)))


def megabytes(process, field):
    return int(re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{process.pid}/status").read_text())[1]) // 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=300)
    parser.add_argument("--rounds", type=int, default=6, help="further short rounds of visitors who come and go")
    given = parser.parse_args()
    files = [large_table(7600, seed).to_csv(index=False).encode() for seed in range(VISITORS)]
    with serving(streamlit("app.py", port := free_port()), port) as server:
        visitors = asyncio.run(room(port, files, 0, given.seconds, PAUSE))
        answers, labs = zip(*sorted(answer for visitor in visitors for answer in visitor.answers), strict=True)
        print(f"{VISITORS} visitors, {len(files[0]) / 1e6:.2f} MB each, {given.seconds} s: {len(answers)} answers.")
        print(
            "Median {:.2f} s, 95th percentile {:.2f} s, longest {:.2f} s.".format(
                *np.percentile(answers, [50, 95, 100])
            )
        )
        print(f"Most often among the slowest twentieth: {Counter(labs[-len(labs) // 20 :]).most_common(4)}.")
        print(f"Peak memory: {megabytes(server, 'VmHWM')} MB.", flush=True)
        after = []
        for round_ in range(1, given.rounds + 1):
            visitors += asyncio.run(room(port, files, 100 * round_, 10, 2))
            after.append(megabytes(server, "VmRSS"))
        print(f"Memory after each round (MB): {after}. Errors: {[e for v in visitors for e in v.errors] or 'none'}.")


if __name__ == "__main__":
    main()
