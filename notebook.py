"""The stage in a notebook's cell, through anywidget. `stage/static/cell.js` is the other side.

The stage's files go to the browser as messages, once for a page, so that a saved notebook holds none of them.
"""

import gzip
from collections.abc import Iterator
from functools import cache
from time import monotonic
from typing import Any

import anywidget
import traitlets

from byhand.lab.wire import dumps
from byhand.stage import answers, messages
from byhand.stage.assets import FONT, assets, text_font
from byhand.stage.downloads import download
from byhand.stage.visit import Visit

_FRAMES_FOR = 0.1  # seconds to a batch, after which a newer message gets its turn


class Cell(anywidget.AnyWidget):
    _esm = assets()["cell-loader.js"].read_text(encoding="utf-8")
    still = traitlets.Unicode().tag(sync=True)  # HTML, for a page that has the widget and no kernel

    def __init__(self, visit: Visit) -> None:
        super().__init__()
        self._visit = visit
        self._streams: dict[str, Iterator[bytes]] = {}
        self.on_msg(self._answer)

    def changed(self) -> None:
        """Python has changed the visit, so every view of it asks for the page again."""
        self.send({"changed": True})

    def _answer(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        try:
            answer, buffers = self._carried_out(request["action"], request["body"])
        except Exception as error:
            answer, buffers = {"refusal": answers.reason_for(error, self._visit.state.language)}, []
        self.send({"id": request["id"], **answer}, buffers)

    def _carried_out(self, action: str, body: Any) -> tuple[dict[str, Any], list[bytes]]:
        state = self._visit.state
        match action:
            case "files":
                return {"names": list(_packed_files())}, list(_packed_files().values())
            case "say":
                for number, fields in body:
                    self._visit.handle(messages.from_json(fields), number)
                return {}, [dumps(answers.page(self._visit))]
            case "open":
                token, step, path = body
                return {}, [dumps(answers.opened(state, token, step, tuple(path)))]
            case "frames":
                return self._more_frames(*body)
            case "download":
                name, content = download(state, body)
                return {"name": name}, [content.encode() if isinstance(content, str) else content]
        raise ValueError(f"There is no action {action!r}.")

    def _more_frames(self, stream: str, token: str, steps: list[int] | None) -> tuple[dict[str, Any], list[bytes]]:
        """A stream begins with its `steps`. With none it goes on, and with no token it is given up."""
        lines = self._streams.pop(stream, None) if steps is None else answers.frames(self._visit, token, steps)
        if not (lines and token):
            return {"gone": True}, []
        batch, until = b"", monotonic() + _FRAMES_FOR
        for line in lines:
            batch += line
            if monotonic() > until:
                self._streams[stream] = lines
                break
        return {"more": stream in self._streams}, [batch]


@cache
def _packed_files() -> dict[str, bytes]:
    """A hosted kernel is far away. The lightest packing takes off two thirds, in a tenth of a second."""
    files = assets() | {"math-font": assets()[FONT], "text-font": text_font()}
    return {name: gzip.compress(path.read_bytes(), compresslevel=1) for name, path in files.items() if name != FONT}
