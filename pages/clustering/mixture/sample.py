"""A fitted mixture is a recipe for new points: draw a component, then a point from its Gaussian."""

import numpy as np

from byhand.engine.arrays import Floats
from byhand.figures import Axis, Plot
from byhand.figures.clustering.clusters import x_and_y
from byhand.figures.clustering.gaussians import MixturePlot
from byhand.figures.theme import GREY, INK, class_color
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, View, Worked
from byhand.lab.arithmetic import frac, matrix, operand, sqrt
from byhand.lab.origins import counted, drawn
from byhand.lab.script import joined, literal

from ..common import COVARIANCE, plain
from .controls import EXAMPLE, FLOOR, N_COMPONENTS, NEEDS, SCALING, START
from .fit import Fit, fitted, working_of
from .script import code as mixture_script
from .working import Given

_SAMPLES = [*range(1, 11), 15, 20, 30, 50, 75, 100, 150, 200, 300, 400, 500]
_OPENING = 100


def scene(problem: Problem, settings: Settings) -> Scene:
    fit, notes = fitted(problem, settings)
    points, labels = fit.model.sample(_SAMPLES[-1])
    parameters = working_of(problem, settings, fit).given(fit.model.n_iter_)
    weights, K = fit.model.weights_, settings.n_components

    def frame(count: int) -> Frame:
        plot = MixturePlot(problem, _("New points over the data"))
        plot.points(colors=[GREY] * len(problem.X), opacity=0.35)
        plot.components(fit.model.params_)
        xy = plot.place(points[:count])
        if plot.flat:  # stacked up in the order drawn, so that they do not hide one another
            xy[:, 1] = plot.top * (0.95 - 0.2 * (np.arange(count) * 0.618 % 1))
        colors = [class_color(k) for k in labels[:count].tolist()]
        plot.markers([], [], INK, _("new point"), symbol="star", under=True)
        plot.markers(*x_and_y(xy), colors, symbol="star", size=13 if count <= 50 else 9, under=True)
        plot.markers(*x_and_y(xy[-1]), INK, _("just drawn"), symbol="circle-open", size=26)
        plot.mark(["new"], *xy[-1])
        ticks = [str(k + 1) for k in range(K)]
        bars = Plot(
            _("How often each is drawn"),
            Axis(_("mixture component"), (-0.6, K - 0.4), ticks=ticks),
            Axis(_("share of the new points"), (0, 1.05)),
        )
        bars.bars(
            range(K),
            np.bincount(labels[:count], minlength=K) / count,
            [class_color(k) for k in range(K)],
            marks=[f"share {k}" for k in range(K)],
        )
        bars.lines(np.arange(K)[:, None] + [-0.45, 0.45], weights[:, None], INK, _("weight π"))
        k = int(labels[count - 1])
        caption = _(
            "New point {m}: component {k} is drawn by its weight, then a point from its Gaussian.", m=count, k=k + 1
        )
        share = int(np.sum(labels[:count] == k))
        tally = Worked(
            _("Share drawn from component {k}", k=k + 1),
            rf"\hat\pi_{k + 1}",
            frac(
                counted(share, _("New points drawn from component {k}: {n}.", k=k + 1, n=share), marks=[f"share {k}"]),
                counted(count, _("New points so far: {n}.", n=count)),
            ),
            share / count,
            marks=[f"share {k}"],
            ask=True,
        )
        return Frame([plot, bars], caption, [_draw_line(problem, fit, parameters[k], points[count - 1], k), tally])

    return Scene(_SAMPLES, frame, start=_OPENING, counter=N_("new point {step} of {last}"), notes=notes)


def _draw_line(problem: Problem, fit: Fit, given: Given, z: Floats, k: int) -> Worked:
    params = fit.model.params_
    noise = np.linalg.solve(np.linalg.cholesky(params.matrices[k]), z - params.means[k])
    u = drawn(plain(noise), _("A standard normal draw, with seed {seed}.", seed=fit.model.random_state))
    if len(z) == 1:
        numbers, result = sqrt(given.covariance), np.sqrt(given.covariance.value())
    else:
        first, across, _same, second = given.covariance.args
        numbers = matrix([[sqrt(first), 0], [frac(across, sqrt(first)), sqrt(second - frac(across**2, first))]])
        result = np.linalg.cholesky(given.covariance.value())
    label = _("Square root of component {k}'s covariance", k=k + 1)
    root = operand(result, lambda: Worked(label, f"L_{k + 1}", numbers, result, marks=[f"centre {k}"]))
    x = given.mean + (root @ u if len(z) > 1 else root * u)
    formula = rf"x = \mu_{k + 1} + L_{k + 1} u"
    return Worked(_("The new point"), formula, x, plain(problem.scaler.undo(z)), marks=["new"])


def code(problem: Problem, settings: Settings) -> str:
    drawing = f"""
        rng = np.random.default_rng({literal(settings.random_state)})
        components = rng.choice(len(model.weights_), {_SAMPLES[-1]}, p=model.weights_)
        print("share drawn from each component:", np.bincount(components[:{_OPENING}]) / {_OPENING})
    """
    return joined(mixture_script(problem, settings), drawing)


VIEW = View(
    id="sample",
    title=N_("Sampling"),
    question=N_("How does a Gaussian mixture generate new points?"),
    needs=NEEDS,
    default_data=EXAMPLE,
    controls=(N_COMPONENTS, COVARIANCE, FLOOR, *START, SCALING),
    scene=scene,
    code=code,
    explanation=N_(
        "In two moves. First draw a component $k$, with probability equal to its weight $\\pi_k$. Then draw a "
        "point from that Gaussian: take standard normal noise $u$, stretch and turn it by $L_k$, where $L_k "
        "L_k^\\top = \\Sigma_k$, and add the mean.\n\n"
        "This is what makes the mixture a **generative model**, and the component is its **latent variable**. "
        "Fitting runs the story backwards, from the points to the components. As more points are drawn, each "
        "component's share of them approaches its weight."
    ),
)
