"""Whom the server answers, and that it asks no other host for anything."""

import sys

import pytest
import requests
import websockets
from websockets.sync.client import connect

from byhand.stage.assets import assets
from tests.driver import ROOT, free_port, serving

# Streamlit's two ways of finding its own address are replaced, so that a failure here reaches no network.
WATCHED = """
import os, sys
from streamlit import net_util
def looked_up():
    open(os.environ["LOOKUPS"], "a").write("lookup\\n")
net_util.get_external_ip = net_util.get_internal_ip = looked_up
from byhand.launch import main
main()
"""
KEY = "X-Byhand-Visit"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    lookups, port = tmp_path_factory.mktemp("server") / "lookups", free_port()
    command = [sys.executable, "-c", WATCHED, "--no-browser", f"--port={port}", "--name=class.example"]
    with pytest.MonkeyPatch.context() as patch, requests.Session() as http:
        patch.setenv("LOOKUPS", str(lookups))
        http.trust_env = False
        with serving(command, port, cwd=ROOT / "docs"):
            yield http, f"http://127.0.0.1:{port}", lookups


def accepts_websocket(url, origin):
    address = url.replace("http", "ws") + "/_stcore/stream"
    try:
        with connect(address, origin=origin, subprotocols=["streamlit"], proxy=None):
            return True
    except websockets.InvalidStatus:
        return False


def test_a_foreign_origin_is_refused_with_no_lookup(server):
    _http, url, lookups = server
    for origin in (url, "http://localhost:9", "https://class.example"):
        assert accepts_websocket(url, origin), origin
    for origin in ("http://other.example", "null", "http://[", "localhost", "http://localhost.other.example"):
        assert not accepts_websocket(url, origin), origin
    assert not lookups.exists()


def test_only_its_own_names_are_served(server):
    http, url, _lookups = server
    for host, status in (("class.example", 200), ("localhost:1", 200), ("other.example", 403)):
        assert http.post(f"{url}/_byhand/hello", "{}", headers={"Host": host, KEY: "new"}).status_code == status
    assert "--name" in http.get(url, headers={"Host": "other.example"}).text


def test_a_request_needs_its_visits_key_and_a_known_message(server):
    http, url, _lookups = server

    def post(action, body, key):
        return http.post(f"{url}/_byhand/{action}", body, headers={KEY: key} if key else {})

    key = post("hello", "{}", "new").json()["key"]
    assert post("hello", "{}", "chosen-by-the-caller").json()["key"] not in (key, "chosen-by-the-caller")
    assert [post("say", "[]", who).status_code for who in (key, "other", None)] == [200, 410, 404]
    for body in ("{", '[[1, {"type": "nothing"}]]', '[[1, {"type": "speak", "language": 5}]]'):
        assert post("say", body, key).status_code == 400
    assert post("frames", '["stale", [1]]', key).status_code == 409


def test_a_file_is_sent_packed_and_then_not_again(server):
    http, url, _lookups = server
    first = http.get(f"{url}/_byhand/plotly.min.js")
    assert first.content == assets()["plotly.min.js"].read_bytes()
    assert int(first.headers["content-length"]) < len(first.content) / 2
    assert http.get(first.url, headers={"Accept-Encoding": "identity"}).content == first.content
    assert http.get(first.url, headers={"If-None-Match": first.headers["etag"]}).status_code == 304
