"""Any number of classes and columns: LDA's plane beside PCA's."""

from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.components import PCA
from byhand.engine.discriminant import LinearDiscriminantAnalysis
from byhand.figures import Axis, Plot
from byhand.figures.theme import INK, class_color, class_symbol
from byhand.i18n import N_, _
from byhand.lab import SCALE, DataChoice, Frame, Needs, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import Expr, frac, operand
from byhand.lab.brevity import long_sum
from byhand.lab.layouts import ABREAST
from byhand.lab.origins import solved
from byhand.lab.problem import spread
from byhand.lazy import lazy

from ...svm.common import scale_notes
from .moments import Moments
from .panels import histograms

_MOST_HELD_OUT = 500
_MOST_IN_LEGEND = 8


@dataclass(frozen=True, eq=False)
class Projection:
    """Onto the columns of W. `axis` begins their names, and the lines are about the first."""

    moments: Moments
    axis: str
    W: Floats

    @property
    def first(self) -> str:
        return f"{self.axis}1"

    @lazy
    def origin(self) -> Floats:
        return np.asarray(self.moments.problem.Z[:, : len(self.W)].mean(axis=0))

    def of(self, Z: Floats) -> Floats:
        return (Z[:, : len(self.W)] - self.origin) @ self.W

    @lazy
    def places(self) -> Floats:
        return self.of(self.moments.problem.Z)

    @lazy
    def centres(self) -> Floats:
        return self.of(self.moments.means)[:, 0]

    def place(self, i: int) -> Expr:
        problem, w = self.moments.problem, self.W[:, 0]

        def centred(j: int) -> Expr:
            return problem.cells.z(i, j) if problem.scaled else problem.cells.x(i, j) - problem.cells.mean(j)

        def line() -> Worked:
            how = _("An entry of {axis}'s direction, from a library's eigenvector routine.", axis=self.first)
            numbers = long_sum((problem.Z[i, : len(w)] - self.origin) * w, lambda j: solved(w[j], how) * centred(j))
            label = _("Row {row} along {axis}", row=problem.cells.name(i), axis=self.first)
            return Worked(label, r"z = w^\top (x - \mu)", numbers, self.places[i, 0], marks=[problem.rows[i]])

        return operand(self.places[i, 0], line)

    def centre(self, k: int) -> Expr:
        moments, cells = self.moments, self.moments.problem.cells
        members = moments.members(k)
        z = self.places[members, 0]

        def line() -> Worked:
            numbers = frac(long_sum(z, lambda i: self.place(members[i])), moments.size(k))
            label = _("Mean of class {name} along {axis}", name=moments.name(k), axis=self.first)
            return Worked(label, "m_k", numbers, z.mean(), marks=cells.rows[members])

        return operand(z.mean(), line)

    @lazy
    def between(self) -> Worked:
        terms = self.moments.counts * self.centres**2
        numbers = long_sum(terms, lambda k: self.moments.size(k) * self.centre(k) ** 2)
        label = _("Between the classes, along {axis}", axis=self.first)
        return Worked(label, r"\sum n_k m_k^2", numbers, terms.sum())

    @lazy
    def within(self) -> Worked:
        codes, terms = self.moments.codes, (self.moments.gaps[:, : len(self.W)] @ self.W[:, 0]) ** 2
        rows = self.moments.problem.rows
        numbers = long_sum(terms, lambda i: (self.place(i) - self.centre(codes[i])) ** 2, marks=rows)
        label = _("Within the classes, along {axis}", axis=self.first)
        return Worked(label, r"\sum (z - m_k)^2", numbers, terms.sum())

    @lazy
    def ratio(self) -> Worked:
        label = _("Between over within, along {axis}", axis=self.first)
        between, within = self.between, self.within
        if not within.settled:
            return replace(within, label=_("No class varies along {axis}", axis=self.first))
        formula = r"J = \frac{\sum n_k m_k^2}{\sum (z - m_k)^2}"
        return Worked(label, formula, frac(between.ref, within.ref), between.settled / within.settled)

    def plot(self, title: str) -> Plot:
        moments, problem = self.moments, self.moments.problem
        held = spread(len(problem.y_test), _MOST_HELD_OUT)
        unseen = self.of(problem.Z_test[held])
        x, *y = (Axis.over(f"{self.axis}{j + 1}", self.places[:, j], unseen[:, j]) for j in range(self.W.shape[1]))
        if y:
            plot, xy = Plot(title, x, y[0]), self.places
        else:  # the rows stand in a strip above their histograms
            plot = histograms(moments, self.places[:, 0], title, x)
            xy, unseen = (np.column_stack([z, np.full(len(z), at)]) for z, at in ((self.places, 1.07), (unseen, 1.15)))
        for k in moments.classes:
            name = problem.classes[k] if len(moments.classes) <= _MOST_IN_LEGEND else ""
            color, symbol = class_color(k), class_symbol(k)
            own, hollow = xy[problem.y == k], unseen[problem.y_test[held] == k]
            plot.markers(own[:, 0], own[:, 1], color, name, symbol=symbol, size=7, opacity=0.85, under=True)
            plot.markers(hollow[:, 0], hollow[:, 1], color, symbol=f"{symbol}-open", size=7, under=True)
        if len(held):
            plot.markers([], [], INK, _("held out"), symbol="circle-open", under=True)
        plot.mark(problem.rows, *xy.T)
        return plot


def scene(problem: Problem, settings: Settings) -> Scene:
    moments, Z = Moments(problem), problem.Z
    model = problem.cached("lda", lambda: LinearDiscriminantAnalysis(n_components=2).fit(Z, problem.y))
    W = model.scalings_[:, :2]
    components = problem.cached("pca", lambda: PCA(W.shape[1]).fit(Z)).components_
    ours, theirs = Projection(moments, "LD", W), Projection(moments, "PC", components.T)
    caption = _(
        "With {K} classes, LDA takes the columns from {d} to {m}. Its first direction has {share:.0%} of the total J.",
        K=len(moments.classes),
        d=Z.shape[1],
        m=model.scalings_.shape[1],
        share=float(model.explained_variance_ratio_[0]),
    )
    is_singular = model.rank_ < Z.shape[1]
    if is_singular and (theirs.ratio.result or 0) > (ours.ratio.result or 0):
        caption = _("PCA parts the classes better here: the scatter within them is singular, so LDA drops directions.")
    notes = scale_notes(problem)
    if is_singular:
        notes.append(
            _(
                "The scatter within the classes is singular, of rank {rank}. Directions in which no class varies are "
                "left out, even if they part the classes.",
                rank=model.rank_,
            )
        )
    panels = [ours.plot(_("LDA: uses the classes")), theirs.plot(_("PCA: ignores the classes"))]
    return Scene.still(Frame(panels, caption, [ours.ratio, theirs.ratio]), layout=ABREAST, notes=notes)


def code(problem: Problem, settings: Settings) -> str:
    return """
        from sklearn.decomposition import PCA
        from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

        def J(z):
            within = sum(((z[y == k] - z[y == k].mean()) ** 2).sum() for k in np.unique(y))
            return (len(z) * z.var() - within) / within

        result = {
            "LD1": J(LinearDiscriminantAnalysis().fit_transform(X, y)[:, 0]),
            "PC1": J(PCA().fit_transform(X)[:, 0]),
        }
        print(result)
    """


VIEW = View(
    id="project",
    title=N_("Beside PCA"),
    question=N_("With many classes and columns, what does LDA keep that PCA does not?"),
    needs=Needs(
        task="classification", features=None, text="dummies", holdout=True, editable=False, max_rows=2000, max_width=200
    ),
    default_data=DataChoice("wine"),
    controls=(SCALE,),
    tries=(
        Try(
            N_("Units do not matter"),
            N_("Unscaled, PCA follows proline, whose numbers are largest. LDA's picture and its J stay as they were."),
            {"scale": False},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "The differences between the classes. With $K$ classes, the between-class scatter is $S_b = \\sum n_k (\\mu_k "
        "- \\mu)(\\mu_k - \\mu)^\\top$, and LDA's directions are the leading eigenvectors of $S_w^{-1} S_b$. The $K$ "
        "means span at most $K - 1$ dimensions, so there are **at most $K - 1$ directions**. For two classes, this "
        "$S_b$ is $n_1 n_2 / n$ times that of the other views, which changes $J$ but not the direction.\n\n"
        "PCA keeps the variance instead, and depends on the columns' units. LDA does not, but it is **supervised**, "
        "and can overfit: with few rows and many columns, the hollow held-out points stray from their classes."
    ),
)
