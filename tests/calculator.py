"""Works out MathML as a student with a calculator would, knowing nothing of how it was made."""

from functools import reduce
from xml.etree import ElementTree

import numpy as np

_SIGNS = {"×": "*", "−": "-", "\u2062": "@", "+": "+", ",": ","}
_NAMES = {
    "number": np.float64,  # so that dividing by 0 gives ∞
    "π": np.pi,
    "ln": np.log,
    "log2": np.log2,
    "log10": np.log10,
    "max": lambda *values: reduce(np.maximum, values),
    "min": lambda *values: reduce(np.minimum, values),
    "inv": np.linalg.inv,
    "det": np.linalg.det,
} | {name: getattr(np, name) for name in ("exp", "tanh", "sqrt", "abs", "sign", "array")}


def calculate(mathml):
    with np.errstate(all="ignore"):
        return eval(_typed(ElementTree.fromstring(f"<mrow>{mathml}</mrow>")), dict(_NAMES))


def _typed(node):
    """A row gets no brackets but those that are drawn."""
    parts = [_typed(child) for child in node if child.tag != "mtext"]
    match node.tag:
        case "mn":
            return f"number('{node.text.replace('−', '-').replace('∞', 'inf')}')".replace("number('-", "-number('")
        case "mo":
            return _SIGNS.get(node.text, node.text)
        case "mi":
            return node.text.replace("√", "sqrt")
        case "mfrac":
            return f"(({parts[0]})/({parts[1]}))"
        case "msup" if parts[1] == "T":
            return f"{parts[0]}.T"
        case "msup" if "array" in parts[0] and parts[1] == "-number('1')":
            return f"inv({parts[0]})"
        case "msup":
            return f"{parts[0]}**({parts[1]})"
        case "msub":
            return "log" + node[1].text
        case "msqrt":
            return f"sqrt({''.join(parts)})"
        case "mtr" | "mtable":
            return f"[{','.join(parts)}]"
    if [child.tag for child in node] == ["mn", "msqrt"]:
        return f"({parts[0]}*{parts[1]})"
    if parts[:1] in (["|"], ["["]):
        return f"{'abs' if parts[0] == '|' else 'array'}({''.join(parts[1:-1])})"
    return "".join(parts)
