"""The three coins and the passes over an HMM, as exercises."""

import re

from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab import Givens, Method
from byhand.lab.controls import format_number

from ..stated import ITERATION_NAMES, cells_in, matrix_text
from .symbols import HEADS, TAILS, words_of
from .tosses import NAMES
from .trellis import LENGTH

_SEQUENCE_NAMES = ("O", "observations", "observed", "obs", "观测序列", "观测结果", "观测")
_NEEDED = {"transmat": "A", "emissionprob": "B", "startprob": "π", "sequence": "O"}


def read_coins(givens: Givens) -> dict[str, str]:
    listed = [format_number(number) for row in givens.numbers for number in row]
    if listed and "sequence" in givens.named:
        raise InputError(N_("The tosses are given twice. Type them on one line."))
    tosses = listed or _sequence(givens, (*HEADS, *TAILS))
    if not tosses:
        raise InputError(N_("Not given: {names}."), names=["y"])
    heads = next((toss for toss in tosses if toss in HEADS), "1")
    tails = next((toss for toss in tosses if toss in TAILS), "0")
    if others := [toss for toss in tosses if toss not in (heads, tails)]:
        raise InputError(
            N_("“{word}” is not a toss. Type them all as 1 and 0, or all as H and T."), word=others[0][:40]
        )
    values = {"sequence": " ".join(tosses), "symbols": f"{heads}, {tails}"}
    if start := cells_in(givens.named.get("start", ())):
        if len(start) != len(NAMES):
            raise InputError(N_("θ needs three numbers: π, p and q."))
        values |= zip(NAMES, start, strict=True)
    return values


def read_chain(givens: Givens) -> dict[str, str]:
    named = givens.named
    if lacking := [letter for key, letter in _NEEDED.items() if key not in named]:
        raise InputError(N_("Not given: {names}."), names=lacking)
    symbols, width = _words(givens, "symbols"), len(named["emissionprob"][0])
    sequence = _sequence(givens, tuple(symbols))
    if len(sequence) > LENGTH.high:
        template = N_("The sequence has {n} symbols, and at most {most} are worked.")
        raise InputError(template, n=len(sequence), most=int(LENGTH.high))
    symbols = symbols or _symbols_meant(sequence, width)
    if len(symbols) != width:
        template = N_("B has {n} columns, and the symbols are {symbols}. Name them in the order of its columns: V = …")
        raise InputError(template, n=width, symbols=symbols)
    return {
        "sequence": " ".join(sequence),
        "symbols": ", ".join(symbols),
        "startprob": matrix_text([cells_in(named["startprob"])]),
        "n_states": str(len(named["transmat"])),
    }


def _words(givens: Givens, key: str) -> list[str]:
    return words_of(" ".join(cells_in(givens.named.get(key, ()))))


def _sequence(givens: Givens, symbols: tuple[str, ...]) -> list[str]:
    """One word is its letters, as in HHT, unless it is a symbol."""
    words = _words(givens, "sequence")
    return list(words[0]) if len(words) == 1 and words[0] not in symbols else words


def _symbols_meant(sequence: list[str], width: int) -> list[str]:
    """Numbers, or v1, v2, …, name B's columns. Other symbols take them in the order in which they first appear."""
    seen = list(dict.fromkeys(sequence))
    stem = re.sub(r"[0-9]+$", "", seen[0]) if seen else ""
    for first in (1, 0):
        numbered = [f"{stem}{first + k}" for k in range(width)]
        if set(seen) <= set(numbered):
            return numbered
    return seen


def _on_a_chain(name: str, title: str, *asks: str, **settings: bool) -> Method:
    return Method(
        id=name,
        title=title,
        hint=N_("Type A, B, π and the observations O. V names the columns of B."),
        example=(
            "A = [0.5 0.2 0.3; 0.3 0.5 0.2; 0.2 0.3 0.5]\nB = [0.5 0.5; 0.4 0.6; 0.7 0.3]\nπ = (0.2, 0.4, 0.4)\n"
            "V = red, white\nO = red, white, red"
        ),
        takes="nothing",
        settings={"length": int(LENGTH.high), **settings},
        asks=("symbols", *asks),
        named={
            "transmat": ("A", "transitions", "transition", "状态转移矩阵", "转移矩阵", "状态转移概率矩阵"),
            "emissionprob": ("B", "emissions", "emission", "观测概率矩阵", "发射矩阵", "观测矩阵"),
            "startprob": ("π", "initial", "start", "初始概率", "初始状态概率", "初始状态概率向量"),
            "sequence": _SEQUENCE_NAMES,
            "symbols": ("V", "观测集合"),
            "states": ("Q", "S", "状态集合", "状态"),
        },
        read=read_chain,
    )


COINS = Method(
    id="coins",
    title=N_("EM for the three coins"),
    hint=N_("Type the tosses as 1 and 0, and the starting π, p and q."),
    example="y = 1, 1, 0, 1, 0, 0, 1, 0, 1, 1\nπ = 0.4, p = 0.6, q = 0.7",
    takes="lists",
    settings={"iterations": 2},
    asks=("pi", "p", "q", "iterations"),
    named={
        "sequence": ("y", "tosses", "flips", *_SEQUENCE_NAMES),
        "pi": ("π",),
        "p": (),
        "q": (),
        "start": ("θ", "初值"),
        "iterations": ITERATION_NAMES,
    },
    read=read_coins,
)
FORWARD = _on_a_chain("hmm-forward", N_("HMM: the forward and backward passes"), "backward", backward=False)
VITERBI = _on_a_chain("hmm-viterbi", N_("HMM: Viterbi"))
