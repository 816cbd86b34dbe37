"""LaTeX, Markdown and full-width text as plain text. Every line keeps its number."""

import re
import unicodedata
from collections.abc import Callable

ROW_BREAK = "\v"  # ends a row without ending a line, as LaTeX's \\ does

_NARROW: dict[int, int | str | None] = {0xFF01 + k: 0x21 + k for k in range(94)}
_NARROW |= {0x2080 + k: str(k) for k in range(10)}  # subscripts
_NARROW |= dict.fromkeys(map(ord, "−–—‐‑﹣"), "-") | dict.fromkeys(map(ord, "\u00a0\u2009\u202f\u3000\v\f"), " ")
_NARROW |= dict.fromkeys(map(ord, "\u200b\u2060\ufeff\0⎡⎢⎣⎤⎥⎦⎛⎜⎝⎞⎟⎠"))
_NARROW |= str.maketrans("、。【】⟨⟩│⁄∕“”", ',.[]()|//""')
_NARROW |= {ord("ᵀ"): "^T", ord("⊤"): "T"}
_VULGAR = re.compile(r"(?<!\d)(\d*)([¼-¾⅐-⅞])")
_MATH_LETTER = re.compile("[\U0001d400-\U0001d7ff]")  # as a PDF or Word gives an italic x

_MATH = re.compile(r"(?<![\w$])\$\$?(?![$,|\t])([^$\n]*[^\s$,|])\$\$?(?![\d$])")
_RULE = re.compile(r"^(?:[ \t]*```.*|[ \t]*\$\$[ \t]*|(?=.*(?:--|==|──|:-))[-=─+|: \t]+)$", re.MULTILINE)
_EMPHASIS = re.compile(r"\*\*([^*\n]+)\*\*|`([^`\n]+)`")
_BULLET = re.compile(r"^[ \t]*(?:[•*]|-(?= [^\W\d].*[(:=])) +", re.MULTILINE)

_BRACED = r"\{(?:[^{}\n]|\{[^{}\n]*\})*\}"
_IS_LATEX = re.compile(r"\\(?:[a-zA-Z]{2}|[\\(\[{])")
_MATRIX = re.compile(r"\\begin\{([bpvB]?matrix|smallmatrix)\}((?:(?!\\begin).)*?)\\end\{\1\}", re.DOTALL)
_LAYOUT = re.compile(
    rf"\\begin\{{(?:tabular|array)\}}(?:\[\w*\])?{_BRACED}|\\(?:begin|end)\{{\w+\*?\}}(?:\[[\w!]*\])?"
    rf"|\\(?:caption|label|cline){_BRACED}|\\(?:hline|toprule|midrule|bottomrule|centering|left|right|displaystyle)\b"
    r"|\\[()\[\]!]|\$"
)
_STYLED = re.compile(r"\\(?:text\w*|math\w+|boldsymbol|bm|vec|operatorname|mbox) ?\{([^{}\n]*)\}")
_FRACTION = re.compile(r"\\[dt]?frac *(?:\{([^{}\n]*)\}|(\d)) *(?:\{([^{}\n]*)\}|(\d))")
_ROOT = re.compile(r"\\sqrt *(?:\{([^{}\n]*)\}|(\d))")
_SYMBOLS = {"top": "T", "intercal": "T", "infty": "∞", "to": "→", "rightarrow": "→", "quad": " ", "qquad": " "}
_SYMBOLS |= {"cdot": "·"}
_TRANSPOSED = re.compile(r"(?<=[)\]])(?:\^\(?T\)?|T(?![\w(=])|')")


def plain(text: str) -> str:
    text = "\n".join(text.splitlines()).translate(_NARROW)
    text = _MATH_LETTER.sub(lambda found: unicodedata.normalize("NFKC", found[0]), text)
    text = _VULGAR.sub(_improper, re.sub(r"√(\d*[¼-¾⅐-⅞])", r"√(\1)", text))
    text = _EMPHASIS.sub(lambda found: found[1] or found[2], _RULE.sub("", text))
    text = _MATH.sub(lambda found: _without_scripts(found[1]), _BULLET.sub("", text))
    if _IS_LATEX.search(text):
        text = _without_latex(text)
    text = re.sub(r"\b(?:np|numpy)\.array\(((?:[^()]|\([^()]*\))*)\)", r"\1", text)
    text = re.sub(r"(?<=\d) ?/ (?=\d)", "/", text)
    text = re.sub(r"(?<=[(,=])( ?-) (?=[\d√π])", r"\1", text)  # a PDF puts a space after a minus
    return _TRANSPOSED.sub("", re.sub(r"(?<=[)\]])\^\{T\}", "", text))


def _improper(found: re.Match[str]) -> str:
    top, bottom = map(int, unicodedata.normalize("NFKC", found[2]).split("⁄"))
    return f"{int(found[1]) * bottom + top}/{bottom}" if 0 < len(found[1]) < 10 else f"{found[1]}{top}/{bottom}"


def _without_latex(text: str) -> str:
    text = re.sub(r"\\\\(?:\[\d+\w\w\])?", ROW_BREAK, text)
    text = _MATRIX.sub(lambda found: "[" + found[2].replace(ROW_BREAK, ";").replace("&", ",") + "]", text)
    text = _LAYOUT.sub("", text)
    text = _repeated(lambda one: _STYLED.sub(r"\1", one), text)
    text = _repeated(lambda one: _FRACTION.sub(_quotient, _ROOT.sub(r"√(\1\2)", one)), text)
    text = re.sub(r"\\([a-zA-Z]+)", _symbol, text)
    text = re.sub(r"\\[,;: ]", " ", re.sub(r"(?<!\\)&", "\t", text))
    return _without_scripts(re.sub(r"\\([{}&%#_])", r"\1", text))


def _quotient(found: re.Match[str]) -> str:
    bottom = found[3] or found[4]
    is_product = bottom and re.search(r"\d ?(?:√|π|\\pi)", bottom)
    return f"{found[1] or found[2]}/{f'({bottom})' if is_product else bottom}"


def _repeated(change: Callable[[str], str], text: str) -> str:
    """For one command within another."""
    return change(change(text))


def _without_scripts(text: str) -> str:
    """x_{1} is x1."""
    return re.sub(
        r"\^\{([^{}\n]*)\}", r"^\1", re.sub(r"_(?:\{(\w*)\}|(\d))", lambda found: found[1] or found[2] or "", text)
    )


def _symbol(found: re.Match[str]) -> str:
    name = found[1].removeprefix("var")
    case = "CAPITAL" if name[:1].isupper() else "SMALL"
    try:
        return unicodedata.lookup(f"GREEK {case} LETTER {name.upper().replace('LAMBDA', 'LAMDA')}")
    except KeyError:
        return _SYMBOLS.get(name, found[0])
