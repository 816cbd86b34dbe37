"""The fits of the many-classes lab, and its picture as one machine after another is added."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints, Labels
from byhand.engine.errors import InputError
from byhand.engine.svm import SVC, CrammerSingerSVC, LogisticRegression
from byhand.figures import Axis, DataPlot, Plot
from byhand.figures.svm import plane, straight
from byhand.figures.theme import CLASS_COLORS, GREY, INK, class_color, faded
from byhand.i18n import N_, _, fmt
from byhand.lab import (
    Frame,
    Panel,
    Pick,
    Problem,
    Worked,
)
from byhand.lab.arithmetic import frac
from byhand.lab.brevity import short
from byhand.lab.layouts import ABREAST
from byhand.lab.origins import counted

from .common import line_of, linear_svm, probe_place, with_stop
from .multipliers import Multipliers
from .working import placed_point

UNDECIDED = CLASS_COLORS.index(GREY)  # drawn as a class of its own, so there can be no more real ones than this


@dataclass(frozen=True)
class Fits:
    against_rest: list[SVC]
    duels: SVC
    direct: CrammerSingerSVC
    softmax: LogisticRegression


def fit(problem: Problem, C: float) -> Fits:
    Z, y = problem.Z, problem.y
    if len(problem.classes) > UNDECIDED:
        template = N_("This lab steps through at most {most} classes, and “{column}” has {k}. Choose another target.")
        raise InputError(template, most=UNDECIDED, column=problem.target, k=len(problem.classes))
    duels = linear_svm(Z, y, C)
    against_rest = [linear_svm(Z, y == k, C) for k in duels.classes_]
    return Fits(against_rest, duels, CrammerSingerSVC(C=C, tol=1e-3).fit(Z, y), LogisticRegression(C=C).fit(Z, y))


def sole_winner(counts: Labels, classes: Ints) -> Ints:
    """For counts (K, …): the one class with the most, UNDECIDED where several share that, and −1 where all have 0."""
    most = counts.max(axis=0)
    leads = counts == most
    return np.where(most == 0, -1, np.where(leads.sum(axis=0) > 1, UNDECIDED, np.tensordot(classes, leads, 1)))


@dataclass
class Story:
    """Steps 1 to K add the one-vs-rest machines, the next add the duels, and the last adds a joint model."""

    problem: Problem
    fits: Fits
    probe: tuple[float, ...] | None
    joint: str

    def __post_init__(self) -> None:
        fits = self.fits
        self.classes, self.machines = fits.duels.classes_, fits.duels.machines_
        self.names = [self.problem.classes[k] for k in self.classes]
        self.lines = [*map(line_of, fits.against_rest), *((machine.w, machine.b) for machine in self.machines)]
        self.at = probe_place(self.problem, self.probe, self.problem.X.mean(axis=0) + 0.15 * self.problem.X.std(axis=0))
        self.z = self.problem.scaler.apply(self.at)
        self.scores = np.array([w @ self.z + b for w, b in self.lines])

    def frame(self, step: int) -> Frame:
        K = len(self.classes)
        if step > len(self.lines):
            return self._last_frame()
        if step <= K:
            plot = self._against_rest(step, self.problem.classes, newest=step < K)[0]
            reach = 1.35 * float(np.abs(self.scores[:K]).max()) or 1.0
            bars = self._bars(
                _("At the probe: the largest score wins"), _("score"), self.scores[:step], (-reach, reach), step == K
            )
        else:
            plot = self._duels(step - K, self.problem.classes, newest=True)[0]
            votes = self._votes(list(self.scores[K:step] > 0), ())
            bars = self._bars(
                _("At the probe: the most votes win"), _("votes"), votes, (0, 1.2 * (K - 1)), step == len(self.lines)
            )
        return self._machine_frame([plot, bars], step - 1)

    def place(self, step: int) -> str:
        K = len(self.classes)
        if step <= K:
            return _("one vs rest: {k} of {n}", k=step, n=K)
        if step <= len(self.lines):
            return _("one vs one: {k} of {n}", k=step - K, n=len(self.machines))
        return _("all three ways")

    def _last_frame(self) -> Frame:
        """Each legend has the classes' numbers at the probe."""
        K = len(self.classes)
        votes = self._votes(list(self.scores[K:] > 0), ())
        first, claims = self._against_rest(K, self._legend(self.scores[:K]), newest=False)
        second, ties = self._duels(len(self.machines), self._legend(votes), newest=False)
        panels = [first, second, self._joint()]
        caption = _(
            "One vs rest has no single claim on {a:.1%} of the picture, and one vs one ties on {b:.1%}.",
            a=np.mean((claims < 0) | (claims == UNDECIDED)),
            b=np.mean(ties == UNDECIDED),
        )
        if not self.fits.direct.converged_:
            caption += " " + _("Crammer-Singer stopped short of its optimum: standardise the columns.")
        count = counted(K, lambda: _("The classes of the training rows: {names}.", names=self.names))
        worked = [
            Worked(_("One-vs-rest machines"), "K", count, K),
            Worked(
                _("One-vs-one machines"),
                r"\frac{K (K - 1)}{2}",
                frac(count * (count - 1), 2),
                len(self.machines),
                ask=True,
            ),
        ]
        return Frame(
            panels,
            with_stop(caption, *self.fits.against_rest, self.fits.duels, self.fits.softmax),
            worked,
            layout=ABREAST,
        )

    def _machine_frame(self, panels: Sequence[Panel], index: int) -> Frame:
        score, K = self.scores[index], len(self.classes)
        if index < K:
            label = _("{name} against the rest", name=self.names[index])
            verdict = (
                _("{machine}: it claims the probe.", machine=label)
                if score > 0
                else _("{machine}: it does not claim the probe.", machine=label)
            )
            pick = None
            fitted = Multipliers.of(self.problem, self.fits.against_rest[index].machines_[0])
        else:
            machine = self.machines[index - K]
            rivals = [self.names[machine.negative], self.names[machine.positive]]
            label = _("{name} against {rival}", name=rivals[1], rival=rivals[0])
            verdict = _("{machine}: at the probe, the vote goes to {name}.", machine=label, name=rivals[int(score > 0)])
            pick = Pick(_("{machine}: which gets the probe's vote?", machine=label), rivals, [int(score > 0)])
            among = np.flatnonzero(np.isin(self.problem.y, self.classes[[machine.negative, machine.positive]]))
            fitted = Multipliers.of(self.problem, machine, among=among)
        numbers = fitted.linear.score(placed_point(self.problem, "probe", self.at, _("the probe")))
        # A quiz has no earlier frame to show in place of the first, whose bars hold the answer.
        line = Worked(label, r"w^\top x + b", numbers, score, ask=index > 0, marks=["probe"])
        return Frame(panels, verdict, [line], pick)

    def _votes(self, sides: Sequence[Bools], shape: tuple[int, ...]) -> Labels:
        votes = np.zeros((len(self.classes), *shape), dtype=np.int8)
        for machine, side in zip(self.machines, sides, strict=False):
            votes[machine.positive] += side
            votes[machine.negative] += np.logical_not(side)
        return votes

    def _against_rest(self, count: int, names: Sequence[str], *, newest: bool) -> tuple[DataPlot, Ints]:
        """The first `count` machines, and who claims each place."""
        plot = DataPlot(self.problem, _("One vs rest"))
        claims = sole_winner(np.array([plane(plot, w, b) > 0 for w, b in self.lines[:count]]), self.classes[:count])
        plot.shade_regions(claims)
        for k, (w, b) in enumerate(self.lines[:count]):
            straight(plot, w, b, [0], class_color(self.classes[k]), width=4 if newest and k == count - 1 else 2.5)
        plot.points(self.problem.y, names)
        if (claims == UNDECIDED).any():
            plot.polygons([[np.nan]], [[np.nan]], faded(GREY, 0.3), _("several claim it"))
        if (claims < 0).any():
            plot.markers([], [], GREY, _("none claims it"), symbol="square-open")
        plot.probe(self.at)
        return plot, claims

    def _duels(self, count: int, names: Sequence[str], *, newest: bool) -> tuple[DataPlot, Ints]:
        """The first `count` duels, and who leads the vote at each place. The newest sees only its own two classes."""
        plot, lines = DataPlot(self.problem, _("One vs one")), self.lines[len(self.classes) :][:count]
        sides = [plane(plot, w, b) > 0 for w, b in lines]
        leaders = sole_winner(self._votes(sides, sides[0].shape), self.classes)
        plot.shade_regions(leaders)
        for k, (w, b) in enumerate(lines):
            straight(plot, w, b, [0], INK, width=4 if newest and k == count - 1 else 1.3)
        pair = self.classes[[self.machines[count - 1].negative, self.machines[count - 1].positive]]
        plot.points(
            self.problem.y, names, opacity=np.where(np.isin(self.problem.y, pair), 0.95, 0.15) if newest else 0.95
        )
        if (leaders == UNDECIDED).any():
            plot.polygons([[np.nan]], [[np.nan]], faded(GREY, 0.3), _("tied vote"))
        plot.probe(self.at)
        return plot, leaders

    def _joint(self) -> DataPlot:
        if self.joint == "softmax":
            plot, values = DataPlot(self.problem, _("Joint: softmax")), self.fits.softmax.predict_proba([self.z])[0]
            plot.shade_classes(plot.surface(self.fits.softmax), self.classes.tolist())
        else:
            plot = DataPlot(self.problem, _("Joint: Crammer-Singer"))
            values = self.fits.direct.decision_function([self.z])[0]
            plot.shade_regions(self.classes[plot.surface(self.fits.direct).argmax(axis=-1)])
        plot.points(self.problem.y, self._legend(values))
        plot.probe(self.at)
        return plot

    def _legend(self, values: Floats | Labels) -> list[str]:
        said = dict(zip(self.classes.tolist(), values.tolist(), strict=True))
        return [f"{short(name, 14)}: {fmt(round(said.get(k, 0), 2))}" for k, name in enumerate(self.problem.classes)]

    def _bars(self, title: str, name: str, values: Floats | Labels, reach: tuple[float, float], is_final: bool) -> Plot:
        classes = Axis("", (len(self.names) - 0.4, -0.6), ticks=[short(name) for name in self.names])
        plot = Plot(title, Axis(name, reach, whole=values.dtype.kind == "i"), classes)
        colors = [class_color(k) for k in self.classes[: len(values)]]
        plot.bars(
            np.arange(len(values)), values, colors, width=0.55, horizontal=True, text=[*map(fmt, values.tolist())]
        )
        plot.vline(0, INK, dash="solid")
        if is_final:
            leaders = np.flatnonzero(values == values.max())
            plot.boxes(*reach, leaders - 0.42, leaders + 0.42, faded(GREY, 0), _("in the lead"), outline=INK)
        return plot
