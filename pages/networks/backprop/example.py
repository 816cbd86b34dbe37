"""The small network and the one row that are worked, from the table or from what was typed."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from byhand.engine.errors import InputError
from byhand.engine.networks.network import Network, Weights
from byhand.engine.networks.training import Batches, Patience, backprop_steps
from byhand.engine.networks.units import CrossEntropy, Output, SquaredError
from byhand.engine.optimisers import Plain
from byhand.i18n import N_, _
from byhand.lab import Problem, Settings
from byhand.lab.arithmetic import Expr
from byhand.lab.origins import drawn, setting

from ...regression.rows import worked_row
from .backward import Backward, Update
from .forward import Forward
from .parts import Edge, Shape
from .targets import Targets
from .training import starting_weight
from .typed import MOST_ENDS, numbers_of, sizes_of, typed_weights

_TENTHS = np.array([-9, -8, -7, -6, -5, -4, -3, -2, 2, 3, 4, 5, 6, 7, 8, 9]) / 10
_LARGEST = 1e60
_RANGES = {"logistic": (0, 1), "tanh": (-1, 1), "relu": (0, np.inf)}


@dataclass(frozen=True, eq=False)
class Row:
    inputs: list[Expr]
    targets: list[Expr]
    input_names: list[str]
    output_names: list[str]
    notes: list[str]
    name: str = ""  # none for one that was typed


@dataclass(frozen=True, eq=False)
class Example:
    row: Row
    forward: Forward
    backward: Backward
    update: Update

    @property
    def shape(self) -> Shape:
        return self.forward.shape

    @property
    def notes(self) -> list[str]:
        output, y = self.forward.network.output, self.forward.y
        low, high = _RANGES.get(output.activation, (-np.inf, np.inf))
        beyond = _("The output's activation cannot reach this target. Try an output with no activation.")
        return self.row.notes + [beyond] * bool(y.min() < low or y.max() > high)


def example_of(problem: Problem, settings: Settings) -> Example:
    row = _typed_row(settings) if settings.x else _table_row(problem, settings)
    sizes = sizes_of(len(row.inputs), len(row.targets), settings.hidden, settings.weights)
    weights = typed_weights(sizes, settings.weights, settings.biases, _random_tenths(sizes, settings.random_state))
    network = Network(sizes, settings.f, _output(problem, settings, row), trains_biases=settings.train_intercepts)

    def source(edge: Edge, value: float) -> Expr:
        marks = [Shape(sizes).name(edge)]
        if settings.weights or (settings.biases and not edge.source):
            return setting("weights" if edge.source else "biases", value, marks=marks)
        return drawn(value, lambda: starting_weight(settings), marks=marks)

    forward = Forward(network, weights, source, row.inputs, row.targets)
    (epoch,) = backprop_steps(network, weights, Batches(forward.x, forward.y, 1), Plain(settings.eta), Patience(1))
    update = Update(Backward(forward), settings.eta, epoch.weights)
    with np.errstate(all="ignore"):
        numbers = [*forward.layers[0], *update.again.layers[0], update.weights.theta, update.again.errors]
    if epoch.stop == "diverged" or not np.abs(np.concatenate(numbers, axis=None)).max() < _LARGEST:
        raise InputError(
            N_("The numbers grow too large to work with. Standardise the columns, or use smaller weights.")
        )
    return Example(row, forward, update.backward, update)


def _typed_row(settings: Settings) -> Row:
    x, y = numbers_of(settings.x), numbers_of(settings.y)
    if not (0 < len(x) <= MOST_ENDS and 0 < len(y) <= MOST_ENDS):
        raise InputError(N_("Type 1 to {n} inputs x, and 1 to {n} targets y."), n=MOST_ENDS)
    inputs = [setting("x", value, marks=[f"x{k}"]) for k, value in enumerate(x, 1)]
    return Row(inputs, [setting("y", value) for value in y], [""] * len(x), [""] * len(y), [])


def _table_row(problem: Problem, settings: Settings) -> Row:
    targets, cells, i = Targets(problem), problem.cells, worked_row(problem, settings)
    columns, notes = list(problem.features[:MOST_ENDS]), targets.notes
    if len(columns) < len(problem.features):
        notes.append(_("The network takes the first {k} of the {n} columns.", k=len(columns), n=len(problem.features)))
    wanted, names = targets.of_row(cells, i), targets.names
    if len(names) > MOST_ENDS:
        kept = MOST_ENDS - 1
        wanted = [*wanted[:kept], cells.coded(i, int(sum(one.value() for one in wanted[kept:])))]
        notes.append(_("The last output stands for the {n} other classes together.", n=len(names) - kept))
        names = [*names[:kept], _("others")]
    if settings.y:
        notes.append(_("The typed targets are not used until the inputs are typed too."))
    return Row([cells.z(i, j) for j in range(len(columns))], wanted, columns, names, notes, cells.name(i))


def _random_tenths(sizes: tuple[int, ...], seed: int) -> Weights:
    """Short enough to work with on paper."""
    rng = np.random.default_rng(seed)
    return Weights(
        [rng.choice(_TENTHS, shape) for shape in pairwise(sizes)], [rng.choice(_TENTHS, n) for n in sizes[1:]]
    )


def _output(problem: Problem, settings: Settings, row: Row) -> Output:
    y = np.array([target.value() for target in row.targets])
    are_chances = problem.task != "regression" and bool(((y >= 0) & (y <= 1)).all())
    if settings.loss == "log_loss":
        if not are_chances:
            raise InputError(N_("Cross-entropy needs classes, or targets from 0 to 1. Choose a squared error."))
        return CrossEntropy("softmax" if len(y) > 1 and abs(y.sum() - 1) < 1e-12 else "logistic")
    usual = "logistic" if are_chances else "identity"
    error = SquaredError(usual if settings.output == "auto" else settings.output)
    return error if settings.loss == "half" else error._replace(factor=1)
