"""The files that the stage is made of. Plotly and the math font come from the packages that ship them."""

from functools import cache
from importlib.util import find_spec
from pathlib import Path

FONT = "STIXTwoMath-Regular.ttf"


@cache
def assets() -> dict[str, Path]:
    shipped = [_folder("plotly") / "package_data" / "plotly.min.js", _folder("ziamath") / "fonts" / FONT]
    own = (path for path in Path(__file__).with_name("static").iterdir() if path.suffix in (".js", ".css"))
    return {path.name: path for path in [*shipped, *own]}


def text_font() -> Path:
    """The app gets it from Streamlit. Labels are laid out for its widths, and overrun their boxes in a wider one."""
    return next((_folder("streamlit") / "static").rglob("SourceSansVF-Upright*.woff2"))


def _folder(package: str) -> Path:
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent
