"""A typed answer as a number. It is parsed, and only the arithmetic listed here is ever carried out."""

import ast
import math
import operator
import re
import unicodedata
from collections.abc import Callable

from byhand.engine.errors import InputError
from byhand.i18n import N_

LONGEST = 200

_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "sqrt": math.sqrt,
    "exp": math.exp,
    "tanh": math.tanh,
    "ln": math.log,
    "log2": math.log2,
    "log10": math.log10,
    "lg": math.log10,
    "abs": abs,
}
_CONSTANTS = {"pi": math.pi, "e": math.e, "inf": math.inf, "infinity": math.inf}
_SIGNS = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "⁄": "/", "^": "**", "。": ".", "[": "(", "]": ")"}
    | {"√": " sqrt ", "π": " pi ", "∞": " inf "}
)
_UNDEFINED = ("nan", "undefined", "not defined", "error", "无定义", "未定义", "没有定义", "不存在", "无意义")
_DECIMAL = re.compile(r"-?[0-9]+(\.[0-9]*)?")
_MIXED = re.compile(r"^(-?)(\d+) +(\d+/\d+)$")
_TOKEN = re.compile(r"(?P<number>(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)|(?P<name>log(?:2|10)|[a-z]+)|\*\*|\S")


def number_typed(text: str) -> float:
    """A decimal, a fraction, a percentage or a small expression. Raises InputError, which names the cause."""
    if len(text) > LONGEST:
        raise InputError(N_("An answer can have at most {n} characters."), n=LONGEST)
    if _DECIMAL.fullmatch(text):
        return float(text)
    try:
        value = _value(ast.parse(_as_python(text), mode="eval").body)
    except InputError:
        raise
    except SyntaxError:
        template = N_("“{text}” cannot be read. Type a decimal, a fraction, or arithmetic such as 1 − (2/5)^2.")
        raise InputError(template, text=text[:40]) from None
    except (ArithmeticError, ValueError):
        value = math.nan
    if math.isnan(value):
        raise InputError(N_("“{text}” has no value."), text=text[:40])
    return value


def is_undefined(text: str) -> bool:
    """What a student writes where they think that there is no answer."""
    return text.strip().casefold() in _UNDEFINED


def _as_python(text: str) -> str:
    plain = re.sub("[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+", r"^(\g<0>)", text)
    plain = re.sub("[¼-¾⅐-⅞]", r"(\g<0>)", re.sub(r"(\d+) ?([¼-¾⅐-⅞])", r"(\1+\2)", plain))
    plain = unicodedata.normalize("NFKC", plain.replace("log₂", "log2 ").replace("log₁₀", "log10 "))
    plain = plain.translate(_SIGNS).casefold()
    plain = re.split("[=≈]", plain)[-1].strip()  # as in y = 20/5 = 4
    plain = _MIXED.sub(r"\1(\2+\3)", plain)
    if grouped := re.search(r"(?<![\d.])[1-9]\d{0,2},\d{3}(?!\d)", plain):
        raise InputError(N_("“{text}” could be read in two ways. Use a point, or no comma."), text=grouped[0])
    written: list[str] = []
    follows_value = takes_next = False
    for token in _TOKEN.finditer(re.sub(r"(?<=\d),(?=\d)", ".", plain)):
        word, is_function = token[0], token[0] in _FUNCTIONS
        is_value = bool(token["number"]) or word in _CONSTANTS
        if word == "log":
            raise InputError(N_("Say which logarithm: ln, log2 or log10."))
        if not (is_value or is_function or word in "**/+-()%") or (token["number"] and follows_value):
            raise SyntaxError
        if follows_value and (is_value or is_function or word == "("):  # as in 2√3 and 2(1 + 4)
            written.append("*")
        word = repr(float(word)) if token["number"] else "*0.01" if word == "%" else word
        written.append(f"({word})" if takes_next and is_value else word)
        follows_value, takes_next = is_value or token[0] in ")%", is_function
    return " ".join(written)


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=float() as number):
            return number
        case ast.Name(id=name) if name in _CONSTANTS:
            return _CONSTANTS[name]
        case ast.UnaryOp(op=sign, operand=inner) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(inner))
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.Call(func=ast.Name(id=name), args=[inner], keywords=[]) if name in _FUNCTIONS:
            return _FUNCTIONS[name](_value(inner))
    raise SyntaxError
