"""A network trained on the table, with its weights and its losses after every epoch."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.errors import InputError
from byhand.engine.networks import MLPClassifier, MLPRegressor
from byhand.engine.networks.models import class_output, probabilities
from byhand.engine.networks.network import Network, Weights
from byhand.engine.networks.passes import forward, outputs
from byhand.engine.networks.units import SquaredError
from byhand.engine.randomness import generator
from byhand.i18n import N_, _
from byhand.lab import Problem, Settings, Worked
from byhand.lab.arithmetic import Expr, frac, operand
from byhand.lab.brevity import long_sum
from byhand.lab.cells import Cells
from byhand.lab.origins import drawn, setting, solved
from byhand.lab.script import arguments, joined

from .forward import Forward
from .parts import Edge, Shape
from .targets import Targets

# A run is cut short so that it takes about a second, and its weights fit in memory.
_MOST_UPDATES = 8000
_MOST_PRODUCTS = 3e9
_PRODUCTS_IN_A_UNIT = 60  # what its activation costs
_MOST_KEPT = 4e6
_RUNAWAY = 1e6  # times the loss at the start


@dataclass(frozen=True, eq=False)
class Training:
    """Entry t of `weights` and `losses` is after epoch t. A loss is the mean error, of training and held-out rows."""

    problem: Problem
    settings: Settings
    targets: Targets
    network: Network
    weights: list[Weights]
    losses: Floats
    planned: int  # epochs
    model: MLPClassifier | MLPRegressor  # set up, and not fitted

    @property
    def last(self) -> int:
        return len(self.weights) - 1

    @property
    def notes(self) -> list[str]:
        notes = self.targets.notes
        if self.last < self.planned:
            diverged = N_("Training diverged in epoch {n}. Lower the learning rate, or standardise the columns.")
            notes.append(_(diverged, n=self.last + 1))
        elif self.planned < self.settings.max_iter:
            notes.append(_("For a table and a network of this size, training stops after epoch {n}.", n=self.last))
        return notes

    def predictions(self, t: int, Z: Floats) -> Floats:
        """Each row's class, as the problem numbers it, or its number in the target's units."""
        out = outputs(self.network, self.weights[t], Z)
        if not self.targets.classes:
            return self.targets.in_units(out[:, 0])
        classes: Floats = np.take(self.targets.classes, probabilities(out).argmax(axis=1))
        return classes

    def passing(self, t: int, inputs: list[Expr], targets: list[Expr], when: str = "") -> Forward:
        def source(edge: Edge, value: float) -> Expr:
            marks = [Shape(self.network.sizes).name(edge)]
            if t:
                return solved(
                    value, lambda: _("Backpropagation gave this weight in epoch {t}.", t=t), step=t, marks=marks
                )
            if self.settings.init == "zeros":
                return setting("init", value)
            return drawn(value, lambda: starting_weight(self.settings), marks=marks)

        return Forward(self.network, self.weights[t], source, inputs, targets, when, most_terms=4)

    def loss_line(self, t: int, *, is_held_out: bool = False) -> Worked:
        cells, Z = (self.problem.held_out, self.problem.Z_test) if is_held_out else (self.problem.cells, self.problem.Z)
        errors = _errors(self.network, self.weights[t], Z, self.targets.matrix(cells.Y))
        terms = long_sum(
            errors, lambda i: operand(errors[i], lambda: self._row(t, cells, i).total_line()), marks=cells.rows
        )
        label = _("Held-out loss") if is_held_out else _("Training loss")
        return Worked(label, r"\tfrac1n \sum E_i", frac(terms, cells.n), errors.mean())

    def caption(self, t: int) -> str:
        problem = self.problem
        caption = _("After epoch {t}, the training loss is {loss}.", t=t, loss=self.losses[t, 0])
        if not t:
            caption = _("Before training, the loss is {loss}.", loss=self.losses[0, 0])
        if not self.targets.classes:
            return caption
        right = int((self.predictions(t, problem.Z) == problem.y).sum())
        return caption + " " + _("Training rows classed right: {k} of {n}.", k=right, n=len(problem.y))

    def _row(self, t: int, cells: Cells, i: int) -> Forward:
        inputs = [cells.z(i, j) for j in range(self.network.sizes[0])]
        return self.passing(t, inputs, self.targets.of_row(cells, i), _("row {row}", row=cells.name(i)))


def starting_weight(settings: Settings) -> str:
    return _("A starting weight, drawn at random with seed {seed}.", seed=settings.random_state)


def trained(problem: Problem, settings: Settings) -> Training:
    targets = Targets(problem)
    output = class_output(len(targets.classes)) if targets.classes else SquaredError("identity")
    sizes = (len(problem.features), *[settings.units] * settings.layers, len(targets.names))
    network = Network(sizes, settings.activation, output)
    parameters = _parameters(problem, settings, sizes)
    key = ("network", settings.init, *parameters.values())
    start = network.random_weights(generator(settings.random_state))  # the model's own first draw
    if settings.init == "zeros":
        start = parameters["start"] = network.weights(np.zeros_like(start.theta))
    kind = MLPClassifier if targets.classes else MLPRegressor
    weights, losses = problem.cached(key, lambda: _run(targets, network, kind(**parameters), start))
    model = kind(**parameters).set_params(max_iter=len(weights) - 1)
    return Training(problem, settings, targets, network, weights, losses, parameters["max_iter"], model)


def _parameters(problem: Problem, settings: Settings, sizes: tuple[int, ...]) -> dict[str, Any]:
    count = sum(a * b for a, b in pairwise(sizes))
    products = (len(problem.y) + len(problem.y_test)) * (count + _PRODUCTS_IN_A_UNIT * sum(sizes[1:]))
    updates = -(-len(problem.y) // settings.batch_size)
    cost = (
        updates * settings.layers / _MOST_UPDATES + (products + _PRODUCTS_IN_A_UNIT * count * updates) / _MOST_PRODUCTS
    )
    affordable = max(1, int(min(1 / cost, _MOST_KEPT / count)))
    own = {name: settings[name] for name in ("activation", "learning_rate_init", "alpha", "batch_size", "random_state")}
    rule = {"solver": "sgd", "momentum": 0} if settings.solver == "plain" else {"solver": settings.solver}
    ending = {"max_iter": min(settings.max_iter, affordable), "n_iter_no_change": np.inf}
    return {"hidden_layer_sizes": sizes[1:-1], **own, **rule, **ending}


def _run(
    targets: Targets, network: Network, model: MLPClassifier | MLPRegressor, start: Weights
) -> tuple[list[Weights], Floats]:
    problem = targets.problem
    parts = [(problem.Z, targets.matrix(problem.y)), (problem.Z_test, targets.matrix(problem.y_test))]

    def losses_of(weights: Weights) -> list[float]:
        with np.errstate(all="ignore"):
            return [float(_errors(network, weights, Z, Y).mean()) for Z, Y in parts if len(Y)]

    kept, losses = [start], [losses_of(start)]
    if not np.isfinite(losses[0]).all():
        raise InputError(N_("The error at the start is too large to work with. Standardise the columns."))
    for epoch in model.steps(problem.Z, problem.y if targets.classes else parts[0][1]):
        now = losses_of(epoch.weights)
        if epoch.stop == "diverged" or not np.sum(now) < _RUNAWAY * (1 + sum(losses[0])):
            break
        kept.append(epoch.weights)
        losses.append(now)
    return kept, np.array(losses)


def _errors(network: Network, weights: Weights, Z: Floats, Y: Floats) -> Floats:
    z, a = forward(network, weights, Z)
    errors: Floats = network.output.errors(z[-1], a[-1], Y).sum(axis=1)
    return errors


def script(problem: Problem, settings: Settings) -> str:
    training = trained(problem, settings)
    sizes, classes = training.network.sizes, training.targets.classes
    if not training.last:
        return 'result = "Training diverges in the first epoch."\nprint(result)'
    parameters = _parameters(problem, settings, sizes) | {"max_iter": training.last}
    name, given = "MLPClassifier" if classes else "MLPRegressor", arguments(parameters, *parameters)
    if settings.init == "zeros":
        given += f", start=([np.zeros(s) for s in {[*pairwise(sizes)]}], [np.zeros(s) for s in {[*sizes[1:]]}])"
    chances = "model.predict_proba(X)[y[:, None] == model.classes_]"
    return joined(
        f"from byhand.engine import {name}",
        "y = (y - y.mean()) / y.std()" if training.targets.is_scaled else "",
        f"model = {name}({given}).fit(X, y)",
        f"result = -np.log({chances}).mean()" if classes else "result = np.mean((y - model.predict(X)) ** 2) / 2",
        'print("training loss:", result)',
    )
