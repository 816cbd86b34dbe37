"""Long sums, names and lists, cut down to what fits on the stage."""

from collections.abc import Callable, Sequence

from byhand.engine.arrays import Floats
from byhand.i18n import _

from .arithmetic import Expr, num, total

_NOISE = 1e-12


def long_sum(
    values: Floats, term: Callable[[int], Expr] | None = None, keep: int = 2, start: Sequence[float] = ()
) -> Expr:
    """`start` + Σ values: the first `keep` as `term(i)` writes them, then the rest of a long sum as one number."""
    count = len(values) if len(values) <= keep + 1 else keep
    terms = [*start, *(term(i) if term else values[i] for i in range(count))]
    if count < len(values):
        rest = values[count:]
        cancelled = abs(rest.sum()) < _NOISE * abs(rest).max()  # as residuals do
        terms.append(num(0 if cancelled else rest.sum(), _("{n} more", n=len(rest))))
    return total(terms)


def short(name: str, most: int = 22) -> str:
    """A name of at most `most` characters. Both ends are kept, since dummies differ only at the end."""
    if len(name) <= most:
        return name
    return f"{name[: most // 2]}…{name[len(name) - (most - 1) // 2 :]}"


def window(at: int, count: int, most: int) -> range:
    """At most `most` of 0 … count − 1, which slide along so as to hold `at`."""
    first = max(0, min(at, count - 1) + 1 - most)
    return range(first, min(count, first + most))
