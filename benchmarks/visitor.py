"""A visitor who makes a browser's requests directly, since sixty browsers would need the cores that are measured."""

import http.client
import json
import time
from contextlib import closing
from typing import NamedTuple

import orjson
from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.sync.client import connect

from byhand.ui.routes import KEY

DRAGGED_FOR = 1  # s
LEAST_PATIENCE = 1  # s, so that an answer which is given up on counts as late
PAINT = 1 / 60  # s: a browser moves no oftener than this


class Answer(NamedTuple):
    seconds: float
    kind: str
    lab: str


class Visitor:
    def __init__(self, port):
        self.port, self.key, self.tab, self.lab, self.number = port, "new", None, "", 0
        self.errors, self.answers = [], []
        self.leaves_at = None  # when the teacher names the next lab
        self.socket = connect(
            f"ws://127.0.0.1:{port}/_stcore/stream", subprotocols=["streamlit"], max_size=None, proxy=None
        )
        self.key = orjson.loads(self.post("hello", "{}"))["key"]
        for _ in range(2):  # the first names the component, and the second gives it the key
            self.run_script("svm")

    def close(self):
        self.socket.close()

    def lines(self, action, body, **headers):
        patience = (
            max(self.leaves_at - time.monotonic(), LEAST_PATIENCE) if action == "say" and self.leaves_at else None
        )
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=patience)) as line:
            line.request("POST", f"/_byhand/{action}", body, {KEY: self.key} | headers)
            response = line.getresponse()
            if response.status >= 400:
                self.errors.append(f"{self.lab}: {action} {response.status}")
            yield from response

    def post(self, action, body, **headers):
        return b"".join(self.lines(action, body, **headers))

    def upload(self, content):
        self.post("upload_file", content, **{"X-Byhand-Name": "mine.csv"})

    def run_script(self, topic):
        """Streamlit's share: it runs the script once for each change of topic, and all of Compare."""
        message = BackMsg()
        message.rerun_script.page_name = topic
        if self.tab:  # the component through which a browser gives Streamlit its key
            told = json.dumps({"visit": {"key": self.key}})
            message.rerun_script.widget_states.widgets.append(WidgetState(id=self.tab, json_value=told))
        self.socket.send(message.SerializeToString())
        while True:
            heard = ForwardMsg.FromString(self.socket.recv())
            if heard.HasField("script_finished") and heard.script_finished != ForwardMsg.FINISHED_EARLY_FOR_RERUN:
                return
            element = heard.delta.new_element
            if element.bidi_component.id.endswith("-tab"):
                self.tab = element.bidi_component.id
            if element.HasField("exception") or element.alert.format == Alert.ERROR:
                self.errors.append(f"{self.lab}: Streamlit")

    def say(self, kind, message, began=None):
        began, self.number = began or time.perf_counter(), self.number + 1
        try:
            answer = self.post("say", json.dumps([[self.number, message]]))
        except TimeoutError:
            return
        finally:
            self.answers.append(Answer(time.perf_counter() - began, kind, self.lab))
        if b"could not draw" in answer:
            self.errors.append(f"{self.lab}: a fault")
        self.page = orjson.loads(answer)

    def open(self, key, query=""):
        topic, _, lab = key.partition("/")
        is_there, began = self.lab.partition("/")[0] == topic, time.perf_counter()
        self.lab = key
        if not is_there:
            self.run_script(topic)
        self.say("open", {"type": "arrive", "path": topic, "query": f"lab={lab}{query}" if lab else ""}, began)

    def slide(self, rng):
        """Any slider, to anywhere in its range."""
        sliders = [field for field in self.page["regions"]["side"][-1]["fields"] if field["kind"] == "slider"]
        if not sliders:
            return self.open(self.lab)
        slider = rng.choice(sliders)
        if stops := slider.get("stops"):
            text = rng.choice(stops)
        else:
            low, high, step = slider["range"]
            text = f"{low + step * rng.randint(0, int((high - low) / step + 1e-9)):.10g}"
        return self.say("slider", slider["send"] | {"text": text})

    def play(self, until):
        """Frames are fetched until the visitor does something else. The first is the answer, as playing starts."""
        if not (scene := self.page["scene"]):
            return
        began, waited = time.perf_counter(), []
        for _ in self.lines("frames", json.dumps([scene["token"], scene["steps"]])):
            waited.append(time.perf_counter() - began)
            if time.monotonic() > until:
                break
        self.answers.append(Answer(waited[0], "play", self.lab))

    def drag(self, rng):
        """A point goes from one row's place to another's. As in a browser, each move waits for the last answer."""
        parts = self.page["scene"]["frames"][0]["parts"].values() if self.page["scene"] else ()
        points = next((part for part in parts if isinstance(part, dict) and "yIs" in part), None)
        if not points:
            return self.slide(rng)
        began, row = time.perf_counter(), rng.choice(points["rows"])
        move = {"type": "edit-points", "lab": self.lab, "kind": "move", "rows": [row], "drag": self.number}
        while time.perf_counter() - began < DRAGGED_FOR:
            to = rng.randrange(len(points["x"]))
            at = [points["x"][to], points["y"][to]] if points["yIs"] == "feature" else [points["x"][to]]
            self.say("drag", move | {"at": at})
            time.sleep(max(PAINT - self.answers[-1].seconds, 0))
        return None
