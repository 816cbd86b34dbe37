"""Four ways from two classes to many, side by side."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from byhand.engine.arrays import Bools, Floats, Ints, Labels
from byhand.engine.errors import InputError
from byhand.engine.svm import SVC, CrammerSingerSVC, LogisticRegression
from byhand.figures import DataPlot
from byhand.figures.svm import plane, straight
from byhand.figures.theme import CLASS_COLORS, GREY, INK, class_color, faded
from byhand.i18n import N_, _, fmt
from byhand.lab import (
    SCALE,
    DataChoice,
    Frame,
    Lab,
    LogScale,
    Needs,
    Panel,
    Pick,
    Problem,
    Scene,
    Settings,
    Sheet,
    Try,
    View,
    Worked,
    probe_control,
)
from byhand.lab.arithmetic import frac
from byhand.lab.layouts import ABREAST
from byhand.lab.origins import counted
from byhand.lab.script import arguments, literal

from .common import PRICE, SYMBOLS, TOLERANCE, line_of, linear_svm, probe_place, scale_notes, with_stop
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
class _Story:
    """Steps 1 to K add the one-vs-rest machines, the next add the duels, and the last adds the joint models."""

    problem: Problem
    fits: Fits
    probe: tuple[float, ...] | None

    def __post_init__(self) -> None:
        fits = self.fits
        self.classes, self.machines = fits.duels.classes_, fits.duels.machines_
        self.names = [self.problem.classes[k] for k in self.classes]
        self.lines = [*map(line_of, fits.against_rest), *((machine.w, machine.b) for machine in self.machines)]
        self.at = probe_place(self.problem, self.probe, self.problem.X.mean(axis=0) + 0.15 * self.problem.X.std(axis=0))
        self.z = self.problem.scaler.apply(self.at)
        self.scores = np.array([w @ self.z + b for w, b in self.lines])

    def frame(self, step: int) -> Frame:
        K, last = len(self.classes), step > len(self.lines)
        titles = _("One vs rest"), _("One vs one"), _("Crammer-Singer"), _("Softmax")
        plots = [DataPlot(self.problem, title) for title in titles]
        sides = [plane(plots[0], w, b) > 0 for w, b in self.lines[:step]]
        claims = sole_winner(np.array(sides[:K]), self.classes[: len(sides)])
        ties = sole_winner(self._votes(sides[K:], claims.shape), self.classes)
        plots[0].shade_regions(claims)
        plots[1].shade_regions(ties)
        plots[0].polygons([[np.nan]], [[np.nan]], faded(GREY, 0.3), _("several claim it"))
        plots[1].polygons([[np.nan]], [[np.nan]], faded(GREY, 0.3), _("tied vote"))
        for k, (w, b) in enumerate(self.lines[:step]):
            color = class_color(self.classes[k]) if k < K else INK
            straight(plots[k >= K], w, b, [0], color, width=4 if k == step - 1 else 1.3)
        if last:
            plots[2].shade_regions(self.classes[plots[2].surface(self.fits.direct).argmax(axis=-1)])
            plots[3].shade_classes(plots[3].surface(self.fits.softmax), self.classes.tolist())
        for k, plot in enumerate(plots):
            plot.points(
                self.problem.y,
                self.problem.classes if k == 3 else None,
                size=0.8 * plot.point_size,
                opacity=self._in_play(k, step),
            )
            plot.probe(self.at)
        panels = [*plots, self._sheet(step)]
        if not last:
            return self._machine_frame(panels, step - 1)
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
        return Frame(panels, with_stop(caption, *self.fits.against_rest, self.fits.duels, self.fits.softmax), worked)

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
        # A quiz has no earlier frame to show in place of the first, whose table holds the answer.
        line = Worked(label, r"w^\top x + b", numbers, score, ask=index > 0, marks=["probe"])
        return Frame(panels, verdict, [line], pick)

    def _votes(self, sides: Sequence[Bools], shape: tuple[int, ...]) -> Labels:
        votes = np.zeros((len(self.classes), *shape), dtype=np.int8)
        for machine, side in zip(self.machines, sides, strict=False):
            votes[machine.positive] += side
            votes[machine.negative] += np.logical_not(side)
        return votes

    def _in_play(self, panel: int, step: int) -> Floats | float:
        """Each point's opacity: a duel sees only its own two classes."""
        duel = step - 1 - len(self.classes)
        if panel != 1 or not 0 <= duel < len(self.machines):
            return 0.9
        pair = self.classes[[self.machines[duel].negative, self.machines[duel].positive]]
        return np.where(np.isin(self.problem.y, pair), 0.9, 0.12)

    def _sheet(self, step: int) -> Sheet:
        K = len(self.classes)
        columns: list[Any] = [
            self.scores[: min(step, K)],
            self._votes(list(self.scores[K:step] > 0), ()) if step > K else [],
        ]
        if step > len(self.lines):
            columns += [self.fits.direct.decision_function([self.z])[0], self.fits.softmax.predict_proba([self.z])[0]]
        columns += [[]] * (4 - len(columns))
        rows = [
            [name, *(fmt(round(c[k], 2)) if k < len(c) else "" for c in columns)] for k, name in enumerate(self.names)
        ]
        tints = {
            (int(k), j): faded(class_color(self.classes[k]), 0.3)
            for j, c in enumerate(columns, 1)
            if len(c) == K
            for k in np.flatnonzero(c == np.max(c))
        }
        return Sheet(
            _("At the probe"), [_("class"), _("vs rest"), _("votes"), _("C-S score"), _("softmax p")], rows, tints=tints
        )


def scene(problem: Problem, settings: Settings) -> Scene:
    story = _Story(
        problem, problem.cached(("multiclass", settings.C), lambda: fit(problem, settings.C)), settings.probe
    )
    notes = [_("Where one vs rest is blank, no class claims the place."), *scale_notes(problem)]
    return Scene(range(1, len(story.lines) + 2), story.frame, layout=ABREAST, notes=notes)


def code(problem: Problem, settings: Settings) -> str:
    price = arguments(settings, "C")
    xs, ys = (
        f"np.linspace({literal(axis[0])}, {literal(axis[-1])}, {len(axis)})" for axis in DataPlot(problem).model_grid
    )
    return f"""
        from sklearn.linear_model import LogisticRegression
        from sklearn.multiclass import OneVsRestClassifier
        from sklearn.svm import SVC, LinearSVC

        models = {{
            "one vs rest": OneVsRestClassifier(SVC({price}, kernel="linear", tol={TOLERANCE})),
            "one vs one": SVC({price}, kernel="linear", tol={TOLERANCE}),
            "Crammer-Singer": LinearSVC({price}, multi_class="crammer_singer", tol={TOLERANCE}, max_iter=10**6),
            "softmax": LogisticRegression({price}, solver="newton-cholesky", tol=1e-10),
        }}
        result = {{name: model.fit(X, y).decision_function(X) for name, model in models.items()}}
        print("accuracy:", {{name: model.score(X, y) for name, model in models.items()}})

        xs = {xs}
        ys = {ys}
        picture = np.dstack(np.meshgrid(xs, ys)).reshape(-1, 2)
        claims = np.sum([machine.predict(picture) for machine in models["one vs rest"].estimators_], axis=0)
        print("share of the picture with no single claim:", np.mean(claims != 1))
    """


LAB = Lab(
    id="multiclass",
    order=5,
    title=N_("Many classes"),
    question=N_("An SVM parts two classes. What do we do with three or more?"),
    views=(
        View(
            needs=Needs(task="classification", max_rows=600),
            default_data=DataChoice("blobs", n=90),
            controls=(LogScale("C", PRICE, 1.0, 0.01, 100), SCALE, probe_control()),
            tries=(
                Try(
                    N_("A class in the middle"),
                    N_(
                        "No line cuts out versicolor, so its machine claims under half of it. "
                        "The duels get over 90% right."
                    ),
                    data=DataChoice("iris"),
                ),
                Try(
                    N_("Nobody's land"),
                    N_("In the middle, all three one-vs-rest scores are negative: no class claims the probe."),
                    {"C": 0.1},
                ),
                Try(
                    N_("One duel"),
                    N_("Each one-vs-one machine is trained on its own two classes alone: here, 60 of the 90 points."),
                    step=4,
                ),
            ),
            scene=scene,
            code=code,
        ),
    ),
    explanation=N_(
        "**One vs rest** trains $K$ machines, each on all points. Some places are claimed by several classes and "
        "some by none. In practice the largest score wins there, though the scores come from separate fits.\n\n"
        "**One vs one** trains $K(K-1)/2$ machines, each on two classes only, and lets them vote. The votes can go "
        "round in a circle and tie. This is what scikit-learn's `SVC` does.\n\n"
        "The **Crammer-Singer** SVM fits all $K$ scores in one problem: the true class's score should beat every "
        "other by 1. **Softmax** regression does the same with a smooth loss, and gives probabilities. Both take the "
        "largest of scores that were fitted together, so they leave no region undecided."
    ),
    derivation=N_(
        "With scores $s_k = w_k^\\top x + b_k$, the Crammer-Singer loss of a point of class $y$ is\n\n"
        "$$\\max_k\\, (\\Delta_k + s_k) - s_y \\qquad \\Delta_k = 1 \\text{ if } k \\ne y \\text{, else } 0$$\n\n"
        "The softmax loss drops $\\Delta$ and softens the maximum: $\\ln \\sum_k e^{s_k} - s_y$.\n\n"
        "Each adds $\\tfrac12 \\sum_k \\|w_k\\|^2$ to $C$ times its summed loss. As in LIBLINEAR, Crammer-Singer "
        "penalises the $b_k$ too."
    ),
    symbols={"K": N_("the number of classes"), "w, b": SYMBOLS["w, b"], "C": SYMBOLS["C"]},
    related=("svm/margins", "svm/logistic"),
)
