"""Why a bootstrap sample leaves out 36.8% of the rows, line by line."""

import math
from dataclasses import dataclass, replace

import numpy as np

from byhand.engine.arrays import Ints
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREY, HELD_OUT, INK, MODEL, MUTED, faded
from byhand.i18n import N_, _
from byhand.lab import Count, Frame, Method, Problem, Scene, Settings, View, Worked
from byhand.lab.arithmetic import Expr, exp, frac, ln
from byhand.lab.derivation import Line, derivation
from byhand.lab.origins import counted, setting

from .controls import SEED

_MOST_ROWS = 1000
_MOST_NUMBERED = 120
_ROWS = Count("size", N_("Rows n"), 50, 2, _MOST_ROWS)
ONE_MISS = r"q = 1 - \frac1n"
ALL_MISS = r"p_n = q^n"


@dataclass(frozen=True, eq=False)
class Sample:
    """One bootstrap sample, and the lines that hold for any of its size."""

    draws: Ints

    @property
    def size(self) -> int:
        return len(self.draws)

    @property
    def n(self) -> Expr:
        return setting("size", self.size)

    @property
    def missed(self) -> int:
        return self.size - len(np.unique(self.draws))

    @property
    def q(self) -> Worked:
        return Worked(_("Chance that one draw misses a given row"), ONE_MISS, 1 - frac(1, self.n), 1 - 1 / self.size)

    @property
    def p(self) -> Worked:
        return Worked(_("Chance that a row is never drawn"), ALL_MISS, self.q.ref**self.n, chance(self.size))

    def one_draw(self) -> Frame:
        caption = _("The first draw took row {row}, and missed the other {k}.", row=self.draws[0] + 1, k=self.size - 1)
        return Frame([self.tiles(1)], caption, [self.q])

    def all_draws(self) -> Frame:
        caption = _("This sample's {n} draws never took {k} of the rows.", n=self.size, k=self.missed)
        return Frame([self.tiles(self.size)], caption, [self.p])

    def expected(self) -> Frame:
        mean = Worked(
            _("Expected number of rows left out"), "n p_n", self.n * self.p.ref, self.size * chance(self.size)
        )
        missed = counted(self.missed, _("Rows that this sample never drew: {n}.", n=self.missed))
        share = Worked(_("Share left out of this sample"), "", frac(missed, self.n), self.missed / self.size)
        caption = _(
            "A sample leaves out {mean} rows on average. This one left out {k}.", mean=mean.result, k=self.missed
        )
        return Frame([self.tiles(self.size)], caption, [share, replace(mean, ask=True)])

    def logarithm(self) -> Frame:
        line = Worked(_("Its logarithm"), r"\ln p_n", ln(self.p.ref), math.log(chance(self.size)))
        caption = _(
            "At n = {n} the logarithm is {value}. The further terms fade as n grows.", n=self.size, value=line.result
        )
        return Frame([self.curve(logged=True)], caption, [line])

    def limit(self) -> Frame:
        line = Worked(_("The limit"), "e^{-1}", exp(-1), 1 / math.e)
        caption = _(
            "The chance rises towards 36.8%. At n = {n} it is already {p:.1%}.", n=self.size, p=chance(self.size)
        )
        return Frame([self.curve(logged=False)], caption, [line])

    def drawn(self) -> Frame:
        p = chance(self.size)
        share = Worked(_("Chance that a row is drawn"), "1 - p_n", 1 - self.p.ref, 1 - p)
        mean = Worked(_("Expected number of different rows"), "n (1 - p_n)", self.n * share.ref, self.size * (1 - p))
        caption = _("A model trains on {mean} different rows on average, and the others can test it.", mean=mean.result)
        return Frame([self.tiles(self.size)], caption, [self.p, share, mean])

    def tiles(self, count: int) -> Plot:
        """A square for each row, after this many draws."""
        times, across = np.bincount(self.draws[:count], minlength=self.size), math.ceil(math.sqrt(1.4 * self.size))
        y, x = np.divmod(np.arange(self.size), across)
        axes = Axis(range=(-0.6, across - 0.4), hidden=True), Axis(range=(y[-1] + 0.6, -0.6), hidden=True)
        plot = Plot(_("How often each row has been drawn"), *axes, equal=True)
        for own, fill, name in (
            (times == 0, faded(HELD_OUT, 0.75), _("not drawn")),
            (times == 1, faded(GREY, 0.3), _("drawn once")),
            (times > 1, faded(GREY, 0.6), _("drawn more than once")),
        ):
            if own.any():
                plot.boxes(x[own] - 0.45, x[own] + 0.45, y[own] - 0.45, y[own] + 0.45, fill, name)
        if self.size <= _MOST_NUMBERED:
            plot.text(x, y, [*map(str, times)], size=15)
        return plot

    def curve(self, *, logged: bool) -> Plot:
        sizes = np.unique(np.geomspace(2, _MOST_ROWS, 80).round())
        values = (1 - 1 / sizes) ** sizes
        own, limit = chance(self.size), 1 / math.e
        if logged:
            values, own, limit = np.log(values), math.log(own), -1
        name = _("logarithm of the chance") if logged else _("chance")
        plot = Plot(
            _("Chance that a row is never drawn"),
            Axis.over(_("rows n"), sizes, log=True),
            Axis.over(name, values, limit, pad=0.12),
        )
        plot.hline(limit, MUTED, "−1" if logged else "1/e")
        plot.line(sizes, values, MODEL)
        plot.markers(self.size, own, INK, f"n = {self.size}", size=12)
        return plot


def chance(n: int) -> float:
    return (1 - 1 / n) ** n


def scene(problem: Problem, settings: Settings) -> Scene:
    sample = Sample(np.random.default_rng(settings.random_state).integers(settings.size, size=settings.size))
    lines = [
        Line(
            "one",
            ONE_MISS,
            N_(
                "A draw takes each of the n rows with the same chance, 1/n. "
                "So this is its chance of missing a given row."
            ),
            sample.one_draw,
        ),
        Line(
            "all",
            r"p_n = q^n = \left(1 - \frac1n\right)^n",
            N_("Each row is put back, so the n draws are independent, and their chances {one} multiply."),
            sample.all_draws,
        ),
        Line(
            "count",
            r"\mathrm{E}[n_0] = n\, p_n",
            N_(
                "Each row adds 1 to the number left out, n₀, with chance {all}. "
                "Expectations add, even where events are dependent."
            ),
            sample.expected,
        ),
        Line(
            "log",
            r"\ln p_n = n \ln\left(1 - \frac1n\right) \allowbreak = -1 - \frac{1}{2n} - \frac{1}{3n^2} - \cdots",
            N_("Take the logarithm of {all}, and use ln(1 − x) = −x − x²/2 − x³/3 − … with x = 1/n."),
            sample.logarithm,
        ),
        Line(
            "limit",
            r"\lim_{n \to \infty} p_n = e^{-1} \approx 0.368",
            N_("As n grows, only the −1 of {log} remains."),
            sample.limit,
        ),
        Line(
            "drawn",
            r"1 - p_n \to 1 - e^{-1} \approx 0.632",
            N_("Every other row is drawn at least once, so this follows from {limit}."),
            sample.drawn,
        ),
    ]
    derived = derivation(lines, lead=5)
    assert derived.outline
    given = _("The table has n = {n} rows.", n=settings.size)
    outline = replace(derived.outline(), givens=[given])
    return replace(derived, outline=lambda: outline)


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        n = {settings.size}
        draws = np.random.default_rng({settings.random_state}).integers(n, size=n)
        result = (1 - 1 / n) ** n
        print("one draw misses a row:", 1 - 1 / n, "all draws:", result, "limit:", np.exp(-1))
        print("left out of this sample:", n - len(np.unique(draws)), "expected:", n * result)
    """


VIEW = View(
    id="bootstrap",
    title=N_("Why 36.8%"),
    question=N_("Why does a bootstrap sample leave out 36.8% of the rows?"),
    needs=None,
    default_data=None,
    controls=(_ROWS, SEED),
    explanation=N_(
        "Because a row is left out only if all $n$ draws miss it, which has probability $(1 - 1/n)^n$, and that tends "
        "to $1/e \\approx 0.368$. The limit is near even for small tables: ten rows give 0.349.\n\n"
        "The rows that are left out are **out of bag**. They test the model that the sample trained, as they do for "
        "each tree of a random forest. That model has seen only about 63.2% of the different rows, so its error tends "
        "to be too high. The **.632 estimator** makes up for this by mixing 0.632 of the out-of-bag error with 0.368 "
        "of the training error. It is too hopeful for a model that memorises its rows."
    ),
    scene=scene,
    code=code,
    methods=(
        Method(
            id="bootstrap",
            title=N_("Rows left out of a bootstrap sample"),
            hint=N_("Type the number of rows, n."),
            example="n = 10",
            takes="nothing",
            asks=("size",),
            named={"size": ("n", "m", "N", "rows", "样本数")},
        ),
    ),
)
