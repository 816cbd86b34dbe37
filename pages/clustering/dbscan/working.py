"""The lines and sentences of one run."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Bools, Ints
from byhand.i18n import _
from byhand.lab import Problem, Worked
from byhand.lab.arithmetic import num
from byhand.lab.brevity import short

from ..common import point_name
from ..rows import distance_line
from .run import Density

_MOST_LISTED = 30


@dataclass(frozen=True, eq=False)
class Working:
    problem: Problem
    run: Density

    def name(self, i: int) -> str:
        """Within a sentence."""
        return short(point_name(self.problem, i))

    def names(self, rows: Ints | Bools | tuple[int, ...], most: int = _MOST_LISTED) -> str:
        picked = np.arange(len(self.run.Z))[list(rows) if isinstance(rows, tuple) else rows]
        return ", ".join([*(short(self.problem.cells.name(i)) for i in picked[:most]), *["…"] * (len(picked) > most)])

    def distance(self, i: int, j: int) -> Worked:
        names = [self.name(i), self.name(j)]
        if self.problem.is_numbered:
            names[0] = _("Row {row}", row=self.problem.cells.name(i))
        return distance_line(self.problem, i, j, self.run.model.metric, (names[0], names[1]))

    def k_distance(self, i: int) -> Worked:
        """To the row that makes up MinPts, or with fewer rows than that, to the farthest."""
        k = min(self.run.model.min_samples, len(self.run.Z))
        line = self.distance(i, int(self.run.nearest_first(i)[k - 1]))
        return replace(line, label=_("{pair}, number {k} by distance", pair=line.label, k=k))

    def size(self, i: int) -> Worked:
        near = self.run.neighbours(i)
        others = self.problem.cells.count(near[near != i], lambda: _("Others within ε of {name}", name=self.name(i)))
        label = _("Within ε of {name}", name=self.name(i))
        numbers = num(1, _("itself")) + num(others, _("others"))
        return Worked(label, "|N(x)|", numbers, int(self.run.cores.sizes[i]), marks=self.problem.rows[near])

    def growth(self, step: int) -> Worked:
        spread, cells = self.run.spreads[step - 1], self.problem.cells
        k, members = spread.cluster + 1, np.flatnonzero(self.run.labels_after(step) == spread.cluster)
        before = cells.count(np.setdiff1d(members, spread.reached), lambda: _("Points already in cluster {k}", k=k))
        new = cells.count([*spread.reached], lambda: _("Points that join from {name}", name=self.name(spread.q)))
        label = _("Cluster {k} after {name}", k=k, name=self.name(spread.q))
        return Worked(
            label, r"\left|C\right| + \left|\Delta\right|", before + new, len(members), marks=self.problem.rows[members]
        )

    def noise(self) -> Worked:
        run, cells = self.run, self.problem.cells
        cores = num(cells.count(run.cores.is_core, _("Core points")), _("core points"))
        borders = num(cells.count(run.is_border, _("Border points")), _("border points"))
        marks = self.problem.rows[run.is_noise]
        return Worked(_("Noise points"), "n - n_c - n_b", cells.n - cores - borders, len(marks), marks=marks)

    def outcome(self) -> str:
        run = self.run
        if not run.count:
            return _(
                "Every point is noise: a core point needs {m} points within ε = {eps}, and the most that any has is "
                "{most}. Raise ε or lower MinPts.",
                m=run.model.min_samples,
                eps=run.model.eps,
                most=int(run.cores.sizes.max()),
            )
        return _(
            "ε is {eps}. Clusters: {k}. Core points: {core}. Border points: {border}. Noise points: {noise}.",
            eps=run.model.eps,
            k=run.count,
            core=len(run.order),
            border=int(run.is_border.sum()),
            noise=int(run.is_noise.sum()),
        )
