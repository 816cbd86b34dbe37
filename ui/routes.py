"""The stage's requests. Each but the first names its visit in a header, so that the key is never in an address."""

import asyncio
import base64
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from urllib.parse import quote, unquote

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse

from byhand.data.reader.limits import MAX_BYTES
from byhand.i18n import speaking
from byhand.lab.wire import dumps
from byhand.stage import answers, example, holdings, messages
from byhand.stage.downloads import download, for_class
from byhand.stage.page import search
from byhand.stage.visit import Visit
from byhand.stopping import Abandoned, only_while

from .memory import give_back
from .turns import TURNS
from .visitors import VISITS, language_among, recognise, welcome

KEY = "X-Byhand-Visit"  # another site's page cannot send a header of its own
EXAMPLE = "X-Byhand-Example"  # the request is for the home page's example
_FOR_ANYONE = ("hello", "search")
_FOR_THE_EXAMPLE = ("say", "frames", "open")
_UNSTORED = {"Cache-Control": "no-store", "Content-Encoding": "identity"}


class Hello(msgspec.Struct):
    languages: list[str | None] = []  # the address's, the tab's and the browser's
    copy: bool = False  # the tab is a duplicate
    holdings: tuple[str, ...] = ()  # what its visit had
    owner: str = ""  # the secret of whoever started a room


async def answer(request: Request) -> Response:
    key, action = request.headers.get(KEY), request.path_params["action"]
    if key is None or action not in (*_ACTIONS, *_FOR_ANYONE):
        return Response(status_code=404)
    visit = VISITS.find(key)
    if visit is None and action not in _FOR_ANYONE:
        return Response(status_code=410)
    if not 0 <= int(request.headers.get("content-length", -1)) <= MAX_BYTES:
        return Response(status_code=413)
    body = await request.body()
    try:
        if action == "search":
            return await run_in_threadpool(_search, body)
        if visit is None or action == "hello":
            return await run_in_threadpool(_hello, key, visit, body)
        if EXAMPLE in request.headers:
            if action not in _FOR_THE_EXAMPLE:
                return Response(status_code=404)
            visit = await run_in_threadpool(example.beside, visit)
        return await _while_awaited(request, partial(_ACTIONS[action], visit, body, request))
    except msgspec.DecodeError:
        return Response(status_code=400)
    except Abandoned:
        return Response(status_code=409)


async def _while_awaited(request: Request, work: Callable[[], Response]) -> Response:
    """Once the body has been read, all that a request can still receive is that the browser has hung up."""
    hung_up = asyncio.ensure_future(request.receive())
    try:
        with only_while(lambda: not hung_up.done()):
            return await run_in_threadpool(TURNS.run, work)
    finally:
        hung_up.cancel()


def _hello(key: str, visit: Visit | None, body: bytes) -> Response:
    hello, is_new = msgspec.json.decode(body, type=Hello), visit is None
    if visit is None:
        locale = hello.languages[-1] if hello.languages else None
        key = VISITS.admit(visit := welcome(language_among(*hello.languages), hello.holdings, locale or ""))
    elif hello.copy:
        key = VISITS.admit(visit := visit.copy())
    recognise(visit, hello.owner)
    state, heard = visit.now()
    return _json({"key": key, "isNew": is_new, "heard": heard, "path": state.page})


def _search(body: bytes) -> Response:
    text, code = msgspec.json.decode(body, type=tuple[str, str])
    with speaking(language_among(code)):
        return _json(search.suggestions(text))


def _handle(visit: Visit, message: messages.Message, number: int | None = None) -> None:
    """Where the visit has taken on a table or let one go, the memory is settled at once."""
    before = holdings.sizes(visit.state).keys()
    visit.handle(message, number)
    after = holdings.sizes(visit.state).keys()
    if after - before:
        VISITS.trim()
    if before - after:
        give_back()


def _say(visit: Visit, body: bytes, request: Request) -> Response:
    """Messages, each with its number, are answered with the page."""
    numbered = msgspec.json.decode(body, type=list[tuple[int, dict[str, Any]]])
    for number, fields in numbered:
        _handle(visit, messages.from_json(fields), number)
    page = answers.page(visit)
    if VISITS.is_crowded:
        visit.state.fits.drop_spares()
    return _json(page)


def _frames(visit: Visit, body: bytes, request: Request) -> Response:
    token, steps = msgspec.json.decode(body, type=tuple[str, list[int]])
    if not (lines := answers.frames(visit, token, steps)):
        return Response(status_code=409)
    return StreamingResponse(TURNS.for_each(lines), media_type="application/x-ndjson", headers=_UNSTORED)


def _open(visit: Visit, body: bytes, request: Request) -> Response:
    opened = answers.opened(visit.state, *msgspec.json.decode(body, type=tuple[str, int, tuple[int, ...]]))
    return Response(status_code=409) if opened is None else _json(opened)


def _upload(visit: Visit, body: bytes, request: Request) -> Response:
    name, purpose = (unquote(request.headers.get(f"X-Byhand-{part}", "")) for part in ("Name", "Purpose"))
    _handle(visit, messages.from_file(purpose, name, body))
    return Response(status_code=204)


def _download(visit: Visit, body: bytes, request: Request) -> Response:
    kind, state = msgspec.json.decode(body, type=str), visit.state
    try:
        name, content = download(state, kind)
    except Exception as error:
        return PlainTextResponse(answers.reason_for(error, state.language), 422)
    return Response(content, media_type="application/octet-stream", headers=_UNSTORED | {"X-Byhand-Name": quote(name)})


def _make(visit: Visit, body: bytes, request: Request) -> Response:
    """A file for a whole class: a line for each student done, and then one with the file or with why there is none."""
    name, state = msgspec.json.decode(body, type=str), visit.state

    def lines() -> Iterator[Any]:
        try:
            for made in for_class(state, name):
                yield {"file": base64.b64encode(made).decode()} if isinstance(made, bytes) else made._asdict()
        except Exception as error:
            yield {"refusal": answers.reason_for(error, state.language)}

    written = (dumps(line) + b"\n" for line in lines())
    return StreamingResponse(TURNS.for_each(written), media_type="application/x-ndjson", headers=_UNSTORED)


def _json(value: Any) -> Response:
    return Response(dumps(value), media_type="application/json", headers=_UNSTORED)


_ACTIONS = {"say": _say, "frames": _frames, "open": _open, "upload_file": _upload, "download": _download, "make": _make}
