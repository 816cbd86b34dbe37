"""Three coins for which a detour is shorter than the direct way, as no distance allows."""

import numpy as np

from byhand.engine.information import account
from byhand.figures import Axis, Plot
from byhand.figures.theme import ERROR, GREEN, GREY, INK, faded
from byhand.i18n import N_, _
from byhand.lab import Frame, Number, Problem, Scene, Settings, Try, View, Worked
from byhand.lab.arithmetic import ln
from byhand.lab.origins import setting
from byhand.lab.script import literal


def coin_kl(a: float, b: float) -> float:
    return account([a, 1 - a], [b, 1 - b], np.e).kl


def scene(problem: Problem, settings: Settings) -> Scene:
    p, r = settings.p, settings.r
    stops = sorted({*(k / 20 for k in range(1, 20)), settings.q})
    grid = np.array(sorted({*(k / 100 for k in range(1, 100)), p, r}))
    direct, detours = coin_kl(p, r), np.array([coin_kl(p, q) + coin_kl(q, r) for q in grid])
    y_axis = Axis(_("nats"), (0, 1.15 * max(coin_kl(p, q) + coin_kl(q, r) for q in (*stops, r))))

    def frame(step: int) -> Frame:
        q = stops[step]
        first, second = coin_kl(p, q), coin_kl(q, r)
        plot = Plot(_("From coin P to coin R"), Axis(_("Q's chance of heads"), (0, 1)), y_axis)
        plot.band(grid, np.minimum(detours, direct), direct, faded(ERROR, 0.25), _("the detour is shorter"))
        plot.line(grid, detours, GREEN, _("by way of Q"), width=3)
        plot.hline(direct, GREY, _("straight to R"), width=3, dash="solid")
        plot.markers([p, r], [direct, direct], INK, size=10)
        plot.label(p, direct, "P", side="above", size=16)
        plot.label(r, direct, "R", side="above", size=16)
        plot.handle("q", q, first + second, value="{x}", label="Q")
        bars = Plot(
            _("Two ways from P to R"), Axis(range=(-0.6, 1.6), ticks=[_("straight to R"), _("by way of Q")]), y_axis
        )
        texts = ["KL(P‖R)", "KL(P‖Q)", "KL(Q‖R)"]
        colors = [faded(GREY, 0.5), faded(GREEN, 0.55), faded(GREEN, 0.3)]
        bars.bars(
            [0, 1, 1],
            [direct, first, second],
            colors,
            base=[0, 0, first],
            text=texts,
            inside=True,
            marks=["pr", "pq", "qr"],
        )
        bars.traces[-1]["insidetextfont"] = {"color": INK, "size": 14}
        if first + second < direct - 1e-12:
            caption = _(
                "The detour costs {detour}, less than the direct {direct}: the triangle inequality fails.",
                detour=first + second,
                direct=direct,
            )
        else:
            caption = _(
                "This detour costs {detour}, no less than the direct {direct}.", detour=first + second, direct=direct
            )
        lines = [
            _worked(_("P to R"), "pr", p, r, direct),
            _worked(_("P to Q"), "pq", p, q, first),
            _worked(_("Q to R"), "qr", q, r, second, ask=True),
        ]
        return Frame([plot, bars], caption, lines)

    return Scene.sweeping("q", stops, settings.q, frame, first=0)


def _worked(label: str, letters: str, a: float, b: float, kl: float, ask: bool = False) -> Worked:
    s, t = tuple(letters)
    formula = rf"{s} \,\ln\frac{{{s}}}{{{t}}} + (1 - {s}) \,\ln\frac{{1 - {s}}}{{1 - {t}}}"
    first, second = setting(s, a), setting(t, b)
    numbers = first * ln(first / second) + (1 - first) * ln((1 - first) / (1 - second))
    return Worked(label, formula, numbers, kl, unit=_("nats"), ask=ask, marks=[letters])


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from scipy.stats import entropy

        P, Q, R = ([heads, 1 - heads] for heads in {literal([settings.p, settings.q, settings.r])})
        result = {{"direct": entropy(P, R), "detour": entropy(P, Q) + entropy(Q, R)}}
        print(result)
    """


VIEW = View(
    id="triangle",
    title=N_("KL is not a distance"),
    question=N_("Does KL divergence obey the triangle inequality?"),
    needs=None,
    default_data=None,
    controls=(
        Number("p", N_("P's chance of heads"), 0.1, 0.01, 0.99),
        Number("q", N_("Q's chance of heads"), 0.5, 0.01, 0.99),
        Number("r", N_("R's chance of heads"), 0.9, 0.01, 0.99),
    ),
    tries=(
        Try(
            N_("A shorter detour"),
            N_("Going from P to R by way of Q costs half as much as going straight."),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "No. With a true distance, a detour through $Q$ is never shorter than going straight from $P$ to $R$. With KL "
        "it can be: for coins, any $Q$ strictly between $P$ and $R$ gives $\\mathrm{KL}(P\\|Q) + \\mathrm{KL}(Q\\|R) < "
        "\\mathrm{KL}(P\\|R)$. KL behaves like a squared distance, for which two half steps cost less than one whole "
        "step.\n\n"
        "It is not symmetric either, so it is called a **divergence** and not a **metric**. The square root of the "
        "**Jensen–Shannon divergence** is a metric."
    ),
)
