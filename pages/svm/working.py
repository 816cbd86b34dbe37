"""The arithmetic that every lab of this topic has: points as operands, a score, a kernel and an accuracy."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Bools, Floats
from byhand.engine.svm import Kernel, LogisticRegression
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import Expr, exp, frac, sqrt
from byhand.lab.brevity import Marks, long_sum
from byhand.lab.cells import Cells
from byhand.lab.origins import setting, solved

Vector = Sequence[Expr]


@dataclass(frozen=True, eq=False)
class Linear:
    """The weights and the intercept of a score."""

    w: Vector
    b: Expr

    @classmethod
    def of_logistic(cls, model: LogisticRegression) -> "Linear":
        def how() -> str:
            return _(
                "Newton's method found this for logistic regression with C = {C}, and stopped at step {k}.",
                C=model.C,
                k=int(model.n_iter_[0]),
            )

        return cls([solved(weight, how) for weight in model.coef_[0]], solved(model.intercept_[0], how))

    def score(self, x: Vector) -> Expr:
        return dot(self.w, x) + self.b


def row_point(cells: Cells, i: int) -> list[Expr]:
    """As the model sees it."""
    return [cells.z(i, j) for j in range(cells.X.shape[1])]


def placed_point(problem: Problem, control: str, at: Floats, name: str) -> list[Expr]:
    """A handle or a typed case, given in the user's units, as the model sees it."""
    marks = [control]
    return [problem.cells.scaled(setting(control, x, marks=marks), j, name, marks) for j, x in enumerate(at)]


def summed(terms: Sequence[Expr]) -> Expr:
    """One term for each column, folded where the columns are many."""
    return long_sum(np.array([term.value() for term in terms]), terms.__getitem__)


def dot(u: Vector, v: Vector) -> Expr:
    return summed([a * b for a, b in zip(u, v, strict=True)])


def squared_norm(w: Vector) -> Expr:
    return summed([weight**2 for weight in w])


def squared_distance(u: Vector, v: Vector) -> Expr:
    return summed([(a - b) ** 2 for a, b in zip(u, v, strict=True)])


def kernel_numbers(kernel: Kernel, u: Vector, v: Vector, offset: Expr | int = 1) -> Expr:
    """`offset` is the c of the polynomial kernel (u·v + c)ᵖ."""
    if kernel.name == "rbf":
        return exp(-setting("gamma", kernel.gamma) * squared_distance(u, v))
    return dot(u, v) if kernel.name == "linear" else (dot(u, v) + offset) ** setting("degree", kernel.degree)


def width_line(w: Vector) -> Worked:
    length = np.linalg.norm([weight.value() for weight in w])
    width = 2 / length if length else np.inf
    return Worked(_("Margin width"), r"2 / \|w\|", frac(2, sqrt(squared_norm(w))), width, ask=True)


def abridged(
    terms: Floats, written: Callable[[int], Expr], most: int = 3, *, whole: int = 0, marks: Marks = ()
) -> Expr:
    """A `long_sum` that leaves out zeros. Past `whole` terms, it writes the `most` that are largest."""
    used = np.flatnonzero(terms)
    if len(used) > max(most + 1, whole):
        used = used[np.argsort(-np.abs(terms[used]), kind="stable")]
    own = np.asarray(marks)[used].tolist() if len(marks) else ()
    return long_sum(terms[used], lambda i: written(int(used[i])), most, whole=whole, marks=own)


def count_right(cells: Cells, right: Bools) -> Expr:
    return cells.count(right, lambda: _("Rows that are predicted correctly"))


def accuracy_line(label: str, cells: Cells, right: Bools, *, ask: bool = False) -> Worked:
    numbers = frac(count_right(cells, right), cells.n)
    return Worked(label, "A", numbers, right.mean(), ask=ask, marks=cells.rows[right])
