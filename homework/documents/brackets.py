"""An equation in Word is a tree: brackets come in pairs, and a sign stands between two things."""

import re
from functools import lru_cache

_TOKEN = re.compile(
    r"\\text\{(?:\\.|\{\}|[^{}\\])*\}|\\(?:left|right)\s*(?:\\[A-Za-z]+|\\?.)|\\[A-Za-z]+|\\.|.", re.DOTALL
)
_SIZES = re.compile(r"\\[Bb]igg?[lrm]?(?![A-Za-z])|\\allowbreak")
_LEFT, _RIGHT = re.compile(r"\\left(?![a-z])"), re.compile(r"\\right(?![a-z])")
_OPENING = {"(": "(", "[": "[", r"\{": "{", r"\lvert": "|", r"\lVert": "‖", "|": "|", r"\|": "‖"}
_CLOSING = {")": "(", "]": "[", r"\}": "{", r"\rvert": "|", r"\rVert": "‖", "|": "|", r"\|": "‖"}
_AS_TEXT = {r"\lvert": "|", r"\rvert": "|", r"\lVert": "‖", r"\rVert": "‖", r"\|": "‖"}
_SIGNS = ("=", "+", "-", "/", "<", ">", r"\times", r"\approx", r"\le", r"\ge", r"\cdot", r"\propto", r"\to", r"\in")
_NOTHING = "\\text{\u200b}"


@lru_cache(maxsize=4096)  # a class's exercises have many rows in common
def self_contained(latex: str) -> str:
    """The same row with its brackets paired. One whose partner is in another row becomes text."""
    tokens = _TOKEN.findall(_SIZES.sub("", latex).strip())
    written = list(tokens)
    groups: list[list[int]] = [[]]  # the open brackets within each pair of braces
    for i, token in enumerate(tokens):
        opened = groups[-1]
        if token == "{" or (len(token) > 1 and _LEFT.match(token)):
            groups.append([])
        elif token == "}" or (len(token) > 1 and _RIGHT.match(token)):
            groups.pop()
        elif token in ("&", "\\\\"):
            opened.clear()
        elif token in _CLOSING and (partners := [j for j in opened if _OPENING[tokens[j]] == _CLOSING[token]]):
            j = partners[-1]
            del opened[opened.index(j) :]
            written[j], written[i] = rf"\left{tokens[j]} ", rf"\right{token} "
        elif token in _OPENING or token in _CLOSING:
            written[i] = rf"\text{{{_AS_TEXT.get(token, token)}}}"
            if token in _OPENING:
                opened.append(i)
        elif token == "*" or (token in "=+-<>" and _ends_a_script(tokens, i)):
            written[i] = rf"{{\text{{{token.replace('-', '−')}}}}}"
    is_negative = tokens[:1] == ["-"] and tokens[1:2] != [" "]
    before = _NOTHING if tokens and tokens[0] in _SIGNS and not is_negative else ""
    return before + "".join(written) + (_NOTHING if tokens and tokens[-1] in _SIGNS else "")


def _ends_a_script(tokens: list[str], i: int) -> bool:
    return tokens[i - 1 : i] in (["^"], ["_"]) or tokens[i + 1 : i + 2] == ["}"]
