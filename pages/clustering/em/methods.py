"""The three coins and the passes over an HMM, as exercises."""

import re

from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab import Givens, Method
from byhand.lab.controls import format_number
from byhand.lab.typed import csv_line

from ..stated import ITERATION_NAMES, cells_in, matrix_text
from .labels import matrix_of, one_word, start_of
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
    A, B = matrix_of("A", named["transmat"]), matrix_of("B", named["emissionprob"])
    start = start_of(named["startprob"])
    states = cells_in(named.get("states", ())) or A.side or A.top or B.side or start.top
    states = [one_word(state) for state in states]
    symbols, width = _words(givens, "symbols") or list(B.top), len(B.numbers[0])
    sequence = _sequence(givens, tuple(symbols))
    if len(sequence) > LENGTH.high:
        template = N_("The sequence has {n} symbols, and at most {most} are worked.")
        raise InputError(template, n=len(sequence), most=int(LENGTH.high))
    symbols = symbols or _numbered_symbols(sequence, width)
    spellings = {symbol.casefold(): symbol for symbol in symbols}
    sequence = [word if word in symbols else spellings.get(word.casefold(), word) for word in sequence]
    if len(symbols) != width:
        template = N_("B has {n} columns, and the symbols are {symbols}. Name them in the order of its columns: V = …")
        raise InputError(template, n=width, symbols=symbols)
    values = {
        "sequence": " ".join(sequence),
        "symbols": ", ".join(symbols),
        "startprob": matrix_text(start.ordered((), states)),
        "transmat": matrix_text(A.ordered(states, states)),
        "emissionprob": matrix_text(B.ordered(states, symbols)),
        "n_states": str(len(A.numbers)),
    }
    return values | {"states": csv_line(states)} if states and "states" not in named else values


def _words(givens: Givens, key: str) -> list[str]:
    return words_of(" ".join(cells_in(givens.named.get(key, ()))))


def _sequence(givens: Givens, symbols: tuple[str, ...]) -> list[str]:
    """One word is its letters, as in HHT, unless it is a symbol."""
    words = _words(givens, "sequence")
    return list(words[0]) if len(words) == 1 and words[0] not in symbols else words


def _numbered_symbols(sequence: list[str], width: int) -> list[str]:
    """Numbers, or v1, v2, …, name B's columns. Words say nothing about their order."""
    seen = list(dict.fromkeys(sequence))
    stem = re.sub(r"[0-9]+$", "", seen[0]) if seen else ""
    for first in (1, 0):
        numbered = [f"{stem}{first + k}" for k in range(width)]
        if set(seen) <= set(numbered):
            return numbered
    template = N_(
        "B has {n} columns, and nothing says which symbol each is for. Add a line “V = …” that lists the symbols "
        "from B's first column to its last, or type them over the columns. The observations hold {symbols}."
    )
    raise InputError(template, n=width, symbols=seen)


def _long_names(letter: str, word: str) -> list[str]:
    """Such as “transition matrix A”."""
    names = (word, f"{word} matrix", f"{word} probabilities")
    return [letter, *names, *(f"{name} {letter}" for name in names)]


def _on_a_chain(name: str, title: str, *asks: str, **settings: bool) -> Method:
    return Method(
        id=name,
        title=title,
        hint=N_("Type A, B, π and the observations O. V names the columns of B."),
        example=N_(
            "A = [0.5 0.2 0.3; 0.3 0.5 0.2; 0.2 0.3 0.5]\nB = [0.5 0.5; 0.4 0.6; 0.7 0.3]\nπ = (0.2, 0.4, 0.4)\n"
            "V = red, white\nO = red, white, red"
        ),
        takes="nothing",
        settings={"length": int(LENGTH.high), **settings},
        asks=("symbols", *asks),
        named={
            "transmat": (
                *_long_names("A", "transition"),
                "transitions",
                "状态转移矩阵",
                "转移矩阵",
                "状态转移概率矩阵",
            ),
            "emissionprob": (*_long_names("B", "emission"), "emissions", "观测概率矩阵", "发射矩阵", "观测矩阵"),
            "startprob": (
                *_long_names("π", "initial"),
                *_long_names("π", "start"),
                "初始概率",
                "初始状态概率",
                "初始状态概率向量",
            ),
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
