"""A scene as one HTML file that needs no Python and no network."""

import base64
import re
from html import escape
from typing import Any

from byhand.i18n import _
from byhand.lab.summary import settings_in_words
from byhand.lab.wire import Packer, dumps

from .assets import FONT, assets
from .quiz import first_asking
from .show import Show
from .words import words

_OPENED = 2000  # numbers that open with no server, shared among the steps
_PAGE_STYLE = """:root { color-scheme: light dark; font: 15px/1.4 system-ui, sans-serif; }
body { margin: 0.5rem 1rem; background: light-dark(#fff, #0e1117); } h1 { font-size: 1.35rem; margin: 0 0 0.4rem; }
main { height: max(520px, 100vh - 4rem); }"""


def offline_page(show: Show, step: int, pinned: dict[str, Any] | None) -> bytes:
    """The same stage with every frame inside it. Its policy forbids any request, so it is the same with no network."""
    packer, lab = Packer(show.scene), show.run.setup.lab
    frames = [show.pack(packer, number, with_key=not show.refusal) for number in show.scene.playlist]
    for frame in frames:
        most = _OPENED // 2 if frame["step"] == step else _OPENED // len(frames)
        frame["opened"] = show.working(frame["step"]).opened_ahead(most) if frame["worked"] else {}
    scene = show.describe() | {"frames": frames, "step": step, "pinned": pinned, "words": words()}
    scene["firstQuestion"] = None if show.refusal else first_asking(show.run)
    texts = {name: path.read_text(encoding="utf-8") for name, path in assets().items() if name != FONT}
    plotly = _data_url("text/javascript", texts.pop("plotly.min.js").encode())
    # A module in a data: URL has no folder, so the stage's modules find each other by name.
    modules = {name: re.sub(r'from "\./', 'from "', text) for name, text in texts.items() if name.endswith(".js")}
    imports = {name: _data_url("text/javascript", text.encode()) for name, text in modules.items()}
    style = (
        texts["font.css"].replace(FONT, _data_url("font/ttf", assets()[FONT].read_bytes()))
        + texts["form.css"]
        + texts["stage.css"]
        + texts["code.css"]
        + texts["blanks.css"]
    )
    settings = "; ".join(f"{label}: {value}" for label, value in settings_in_words(show.run).items() if value)
    data = dumps(scene).decode().replace("<", "\\u003c")
    return f"""<!doctype html>
<html lang="{show.language}"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta http-equiv="Content-Security-Policy" content="default-src data: blob: 'unsafe-inline' 'unsafe-eval'">
<title>{escape(_(lab.title))} · By Hand</title><style>{_PAGE_STYLE}{style}</style>
<script src="{plotly}"></script><script type="importmap">{dumps({"imports": imports}).decode()}</script></head>
<body><h1>{escape(_(show.run.view.question or lab.question))}</h1><main data-stage></main><p>{escape(settings)}</p>
<script type="application/json" id="scene">{data}</script>
<script type="module">import {{ Stage }} from "stage.js";
const stage = new Stage(document.querySelector("main"));
stage.root.append(stage.node);
stage.load(JSON.parse(document.getElementById("scene").textContent));</script>
</body></html>""".encode()


def _data_url(kind: str, content: bytes) -> str:
    return f"data:{kind};base64,{base64.b64encode(content).decode()}"
