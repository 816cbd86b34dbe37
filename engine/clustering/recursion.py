"""A recursion along a trellis, vₜ₊₁ = step(vₜ, moveₜ), in about log₂ T passes where the plain loop takes T."""

from collections.abc import Callable

import numpy as np

from ...stopping import checkpoint
from ..arrays import Floats, Ints

# From v, indexed [from], and a move, indexed [from, to], to the next v. Any further axes hold cases side by side.
Step = Callable[[Floats, Floats], Floats]

_FEWEST_MOVES_TO_PAIR = 8
_MOST_STATES_TO_PAIR = 10  # pairing costs K³ for a step, where the plain loop costs K²


def unroll(step: Step, first: Floats, moves: Floats, o: Ints) -> Floats:
    """The table (K, 1 + len(o)) that this loop fills. `step` must be a sum or a maximum of products, in logs.

    v[:, 0] = first
    for t in range(len(o)):
        v[:, t + 1] = step(v[:, t], moves[:, :, o[t]])
    """
    v = np.empty((len(first), len(o) + 1))
    if len(o) < _FEWEST_MOVES_TO_PAIR or len(first) > _MOST_STATES_TO_PAIR:
        v[:, 0] = first
        for t, symbol in enumerate(o.tolist()):
            checkpoint()
            v[:, t + 1] = step(v[:, t], moves[:, :, symbol])
        return v
    # Two moves in a row are one move, so the even columns are a recursion of half the length,
    # and each odd column is one move on from an even one.
    even = unroll(step, first, *_in_pairs(step, moves, o))
    v[:, ::2] = even
    v[:, 1::2] = step(even[:, : len(o[::2])], moves.take(o[::2], axis=2))
    return v


def _in_pairs(step: Step, moves: Floats, o: Ints) -> tuple[Floats, Ints]:
    """Double moves, and which of them each pair (o₀, o₁), (o₂, o₃), … makes."""
    kinds = moves.shape[2]
    earlier, later = o[:-1:2], o[1::2]
    if kinds**2 < len(later):  # there are fewer possible pairs than pairs
        which = earlier * kinds + later
        earlier, later = np.divmod(np.arange(kinds**2), kinds)
    else:
        which = np.arange(len(later))
    # Each row of the earlier move is a v, which the later move carries on.
    rows = moves.swapaxes(0, 1).take(earlier, axis=2)
    return step(rows, moves.take(later, axis=2)[:, :, None]).swapaxes(0, 1), which
