"""Stacking as a drawing: rows along the top, a lane of predictions for each base model, and the meta-model."""

from collections.abc import Sequence

import numpy as np

from byhand.engine.arrays import Floats, Ints
from byhand.figures import Axis, Plot
from byhand.figures.plot import barbs
from byhand.figures.theme import GREEN, GREY, INK, MODEL, MUTED, class_color, class_symbol, faded
from byhand.i18n import _, fmt
from byhand.lab import Problem
from byhand.lab.brevity import short

from .fit import NAMES, Stack

_LISTED = 15
_LEAST_IN_A_FOLD = 2

# In pixels of the smallest drawing that can be read, from its top left corner.
_SIZE = (1000, 300)
_MODELS = (4, 138)
_TABLE = (160, 722)
_META = (872, 996)
_BUS, _FOLDS, _LANES = 22, (36, 96), (136, 296)
_FOLD_GAP, _LANE_GAP = 8, 6
_LANE = (_LANES[1] - _LANES[0]) / len(NAMES)
_MIDDLES = _LANES[0] + _LANE * (np.arange(len(NAMES)) + 0.5)
_META_MIDDLE, _META_HALF = sum(_LANES) / 2, 36
_BEND = 836  # where a lane starts to turn towards the meta-model
_THICKEST = 14
_SHADES = 4


def listed_rows(stack: Stack, about: int = _LISTED) -> list[Ints]:
    """A few training rows of each fold."""
    each = max(about // len(stack.folds), _LEAST_IN_A_FOLD)
    return [fold.rows[np.unique(np.linspace(0, len(fold.rows) - 1, each).astype(int))] for fold in stack.folds]


def listing_notes(problem: Problem, groups: Sequence[Ints]) -> list[str]:
    shown, n = sum(map(len, groups)), len(problem.y)
    return [_("The picture has {k} of the {n} training rows.", k=shown, n=n)] if shown < n else []


def weight_text(weight: float) -> str:
    return f"{weight:.2f}".replace("-", "−")


class Flow(Plot):
    """`groups` are the training rows to draw, fold by fold."""

    def __init__(self, problem: Problem, title: str, groups: Sequence[Ints], names: Sequence[str]) -> None:
        super().__init__(title, Axis(range=(0, _SIZE[0]), hidden=True), Axis(range=(_SIZE[1], 0), hidden=True))
        self.layout["meta"] = {"fits": list(_SIZE)}
        self.problem, self.rows = problem, np.concatenate(groups)
        sizes = np.array([len(group) for group in groups])
        self.group_of = np.repeat(np.arange(len(groups)), sizes)
        self.cell = (_TABLE[1] - _TABLE[0] - _FOLD_GAP * (len(groups) - 1)) / len(self.rows)
        self.across = _TABLE[0] + self.cell * (np.arange(len(self.rows)) + 0.5) + _FOLD_GAP * self.group_of
        self.rights = self.across[sizes.cumsum() - 1] + self.cell / 2
        self.lefts = self.rights - self.cell * sizes
        self.centres = (self.lefts + self.rights) / 2
        self._training_rows(names)
        self._base_models()

    def predictions(self, table: Floats, filled: int) -> None:
        """Those of the first `filled` groups. The others' places stay empty."""
        half = (_LANE - _LANE_GAP) / 2
        for g in range(filled, len(self.centres)):
            self.boxes(self.lefts[g], self.rights[g], _MIDDLES - half, _MIDDLES + half, faded(GREY, 0.1))
        known = self.group_of < filled
        x, y = (along.ravel() for along in np.meshgrid(self.across[known], _MIDDLES, indexing="ij"))
        p = table[self.rows[known]].ravel()
        shades = np.round((2 * p - 1) * _SHADES)
        for shade in np.unique(shades):
            color = class_color(int(shade > 0)) if shade else GREY
            own_x, own_y = x[shades == shade], y[shades == shade]
            fill = faded(color, 0.08 + 0.42 * abs(shade) / _SHADES)
            self.boxes(own_x - self.cell / 2 + 0.5, own_x + self.cell / 2 - 0.5, own_y - half, own_y + half, fill)
        self.text(x, y, [f"{value:.2f}" for value in p], size=12)

    def fitting(self, groups: Sequence[int], text: str) -> None:
        """An arrow from these groups, over the top, to the base models."""
        x, down = self.centres[list(groups)], sum(_MODELS) / 2
        self.lines(x[:, None], [_FOLDS[0], _BUS], MUTED, width=2.5)
        self.line([x.max(), down, down, down], [_BUS, _BUS, _FOLDS[0], _LANES[0]], MUTED, width=2.5)
        self._heads([down], _LANES[0], MUTED)
        self.text([down], [_BUS - 12], [text], MUTED, size=14, position="middle right")

    def predicting(self, groups: Sequence[int], text: str = "", color: str = GREEN) -> None:
        """An arrow from each of these groups down through the lanes."""
        chosen = list(groups)
        x = self.centres[chosen]
        self.lines(x[:, None], [_FOLDS[1], _LANES[0] - 3], color, width=3.5)
        self._heads(x.tolist(), _LANES[0] - 2, color)
        if not text:
            return
        left, right = self.lefts[chosen[0]] - 2, self.rights[chosen[-1]] + 2
        for top, bottom in (_FOLDS, _LANES):
            self.line([left, right, right, left, left], [top, top, bottom, bottom, top], color, width=2.5)
        self.text(x + 14, [(_FOLDS[1] + _LANES[0]) / 2], [text], color, size=14, position="middle right")

    def waiting_meta_model(self) -> None:
        for lane in range(len(NAMES)):
            self.line(*_link(lane), faded(MODEL, 0.6), width=2, dash="dot")
        self._meta_box(_("waits for all folds"), 0.06)

    def meta_model(self, weights: Floats, texts: Sequence[str]) -> None:
        """A lane flows into it as thickly as its weight is large, and is dashed if that is negative."""
        for lane, weight in enumerate(weights):
            width = 1 + _THICKEST * abs(weight) / (np.abs(weights).max() or 1)
            self.line(*_link(lane), faded(MODEL, 0.7), width=width, dash="dash" if weight < 0 else "solid")
        start = np.full(len(weights), _TABLE[1] + 8)
        self.text(start, _MIDDLES - 15, texts, size=13, position="middle right")
        self.text(start[:1], [_LANES[0] - 16], [_("weight of the model")], MODEL, size=13, position="middle right")
        self.mark([f"weight {j}" for j in range(len(weights))], start + 12, _MIDDLES - 15)
        self._meta_box(_("logistic regression"), 0.18)

    def follow(self, row: int, probability: float) -> None:
        """Outline a row, and say what the meta-model makes of it."""
        x, half, out = self.across[self.rows == row][0], self.cell / 2, sum(_META) / 2
        self.boxes(x - half, x + half, [_FOLDS[0] + 22, _LANES[0]], [_FOLDS[1], _LANES[1]], faded(GREY, 0), outline=INK)
        said = _("row {row}", row=short(self.problem.cells.name(row), 10))
        text = f"{said}\nP({short(self.problem.classes[1], 8)}) = {fmt(probability)}"
        self.text([out], [_META_MIDDLE + _META_HALF + 22], [text], size=13)

    def _training_rows(self, names: Sequence[str]) -> None:
        problem, (top, bottom) = self.problem, _FOLDS
        self.boxes(self.lefts, self.rights, top, bottom, faded(GREY, 0.16))
        self.text(self.centres, np.full(len(names), top + 12), names, size=13)
        labels = [short(problem.cells.name(i), 4) for i in self.rows]
        self.text(self.across, np.full(len(labels), top + 31), labels, MUTED, size=12)
        for k, name in enumerate(problem.classes):
            x = self.across[problem.y[self.rows] == k]
            self.markers(x, np.full(len(x), top + 49), class_color(k), name, symbol=class_symbol(k), size=13)
        beside = [_("row"), _("class")]
        self.text([_TABLE[0] - 8] * 2, [top + 31, top + 49], beside, MUTED, size=12, position="middle left")
        half = self.cell / 2
        self.mark_boxes(problem.rows[self.rows], self.across - half, self.across + half, top + 22, _LANES[1])

    def _base_models(self) -> None:
        half = (_LANE - _LANE_GAP) / 2
        self.boxes(*_MODELS, _MIDDLES - half, _MIDDLES + half, faded(MODEL, 0.12), outline=MODEL)
        self.lines([_MODELS[1], _TABLE[0] - 3], _MIDDLES[:, None], MODEL, width=2)
        self.text(np.full(len(NAMES), sum(_MODELS) / 2), _MIDDLES, [_(name) for name in NAMES], size=14)

    def _meta_box(self, text: str, opacity: float) -> None:
        self.boxes(*_META, _META_MIDDLE - _META_HALF, _META_MIDDLE + _META_HALF, faded(MODEL, opacity), outline=MODEL)
        self.text([sum(_META) / 2], [_META_MIDDLE - 10], [_("meta-model")], size=16)
        self.text([sum(_META) / 2], [_META_MIDDLE + 12], [text], MUTED, size=12)

    def _heads(self, across: Sequence[float], tip: float, color: str) -> None:
        for x in across:
            one, other = barbs(np.array([x, tip]), np.array([0.0, -10.0]), 0.7)
            self.polygons([one[0], x, other[0]], [one[1], tip, other[1]], color)


def _link(lane: int) -> tuple[Floats, Floats]:
    t = np.linspace(0, 1, 12)
    end = _META_MIDDLE + (_MIDDLES[lane] - _META_MIDDLE) * 0.4
    x = np.append(_TABLE[1] + 4, _BEND + (_META[0] - _BEND) * t)
    return x, np.append(_MIDDLES[lane], _MIDDLES[lane] + (end - _MIDDLES[lane]) * t**2 * (3 - 2 * t))
