"""Thirty visitors on loopback, each with an upload of their own: `python -m benchmarks.room` (Linux).

Each visitor speaks Streamlit's protocol directly, since thirty browsers would need the cores that are being measured.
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
from tests.driver import free_port, serving, streamlit

from .samples import large_table

VISITORS = 30
PAUSE = 5
MOVES_IN_A_LAB = 4


class Visitor:
    def __init__(self, socket, url):
        self.socket, self.url = socket, url
        self.elements, self.errors, self.answers = [], [], []

    async def receive(self, kind):
        while True:
            message = ForwardMsg.FromString(await self.socket.recv())
            if message.new_session.initialize.session_id:
                self.session = message.new_session.initialize.session_id
            if message.delta.HasField("new_element"):
                self.elements.append(element := message.delta.new_element)
                if element.HasField("exception") or element.alert.format == Alert.ERROR:
                    self.errors.append(self.lab)
            if message.HasField(kind):
                return message

    async def rerun(self, *states):
        topic, lab = self.lab.split("/")
        message, self.elements = BackMsg(), []
        message.rerun_script.page_name, message.rerun_script.query_string = topic, f"lab={lab}"
        message.rerun_script.widget_states.widgets.extend(states)
        began = time.perf_counter()
        await self.socket.send(message.SerializeToString())
        while (await self.receive("script_finished")).script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            pass
        self.answers.append((time.perf_counter() - began, self.lab))
        self.sliders = self.found("slider")
        if not self.found("bidi_component"):
            self.errors.append(self.lab)

    def found(self, kind):
        return [getattr(element, kind) for element in self.elements if element.HasField(kind)]

    async def upload(self, content):
        state, ask = WidgetState(id=self.found("file_uploader")[0].id), BackMsg()
        ask.file_urls_request.session_id = self.session
        ask.file_urls_request.file_names.append("mine.csv")
        await self.socket.send(ask.SerializeToString())
        place = (await self.receive("file_urls_response")).file_urls_response.file_urls[0]
        await asyncio.to_thread(self.put, place.upload_url, content)
        state.file_uploader_state_value.uploaded_file_info.add(name="mine.csv", file_id=place.file_id, file_urls=place)
        await self.rerun(state)
        assert "data=upload" in self.found("bidi_component")[0].json

    def put(self, path, content):
        with requests.Session() as http:
            http.trust_env = False
            token = http.get(f"{self.url}/_stcore/health").cookies["_streamlit_xsrf"]
            http.put(
                self.url + path, files={"file": ("mine.csv", content)}, headers={"X-Xsrftoken": token}
            ).raise_for_status()

    async def move(self, rng):
        """Any slider, to anywhere in its range. A lab with none is drawn again."""
        page = json.loads(json.loads(self.found("bidi_component")[0].json))["sliders"]
        sliders = {name: s for name in page["positions"] for s in self.sliders if s.id.endswith(f"-{name}")}
        if not sliders:
            return await self.rerun()
        name, slider = rng.choice(list(sliders.items()))
        stop = rng.randint(0, int((slider.max - slider.min) / slider.step + 1e-9))
        query = {name: f"{slider.min + slider.step * stop:.10g}"}
        began = time.perf_counter()
        answer = await asyncio.to_thread(self.post, f"/_byhand/slide/{page['visitor']}/{page['round']}", query)
        self.answers.append((time.perf_counter() - began, self.lab))
        if not answer.ok:
            self.errors.append(self.lab)
        return None

    def post(self, path, query):
        with requests.Session() as http:
            http.trust_env = False
            return http.post(self.url + path, params=query)


async def visit(port, seed, content, seconds, pause):
    rng, labs = random.Random(seed), list(every_lab())
    await asyncio.sleep(rng.uniform(0, 2 * pause))
    async with websockets.connect(
        f"ws://127.0.0.1:{port}/_stcore/stream", subprotocols=["streamlit"], max_size=None, proxy=None
    ) as socket:
        visitor, end = Visitor(socket, f"http://127.0.0.1:{port}"), time.monotonic() + seconds
        visitor.lab = "svm/margins"
        await visitor.rerun()
        await visitor.upload(content)
        turn = 0
        while time.monotonic() < end:
            await asyncio.sleep(rng.uniform(0.5, 1.5) * pause)
            if turn % (MOVES_IN_A_LAB + 1):
                await visitor.move(rng)
            else:
                visitor.lab = rng.choice(labs)
                await visitor.rerun()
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
    # A visitor who has left is kept for 2 s instead of 2 minutes, so that the rounds can be short.
    with serving([*streamlit("app.py", port := free_port()), "--server.disconnectedSessionTTL=2"], port) as server:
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
