"""Huffman's code for one typed distribution."""

from functools import partial

from byhand.i18n import N_
from byhand.lab import Method, Problem, Scene, Settings, View
from byhand.lab.layouts import ABREAST
from byhand.lab.script import literal

from .. import algorithms
from ..common.terms import UNITS
from .controls import WEIGHTS
from .givens import read_lists, total_notes, typed
from .solution import huffman_outline
from .story import Story
from .working import Costs


def scene(problem: Problem, settings: Settings) -> Scene:
    P = typed(WEIGHTS, settings, "P")
    story = Story(Costs(P, P, UNITS["bits"]))
    steps = range(len(story.coding.code.merges) + 2)  # as far as the finished code
    return Scene(
        steps,
        story.frame,
        counter=story.place,
        layout=ABREAST,
        notes=total_notes(P),
        outline=lambda: huffman_outline(story.coding),
    )


def code(problem: Problem, settings: Settings) -> str:
    P = typed(WEIGHTS, settings, "P")
    return f"""
        from byhand.engine.information import entropy, huffman_code

        outcomes, P = {literal(list(P.outcomes))}, {literal(P.weights)}
        code = huffman_code(P)
        result = {{"words": list(zip(outcomes, code.words)), "mean_length": code.mean_length, "entropy": entropy(P)}}
        print(result)
    """


VIEW = View(
    id="huffman",
    title=N_("Huffman coding"),
    question=N_("How is Huffman's code built, and how near does it come to the entropy?"),
    needs=None,
    default_data=None,
    controls=(WEIGHTS,),
    scene=scene,
    code=code,
    algorithm=algorithms.HUFFMAN,
    explanation=N_(
        "**Huffman coding** merges the two least likely groups, again and again, until one tree is left. Each merge "
        "gives one branch a 0 and the other a 1, and an outcome's word is read from the root to its leaf. So rare "
        "outcomes get long words, and no word begins another: it is a **prefix code**.\n\n"
        "No prefix code has a smaller mean length $L$, and $H(P) \\le L < H(P) + 1$. It meets the entropy exactly when "
        "every probability is a power of 1/2. Ties can give other words, but the same $L$."
    ),
    methods=(
        Method(
            id="huffman",
            title=N_("Huffman's code"),
            hint=N_("Type each symbol with its probability, or its count."),
            example="A 0.4\nB 0.2\nC 0.2\nD 0.1\nE 0.1",
            takes="lists",
            read=partial(read_lists, WEIGHTS),
        ),
    ),
)
