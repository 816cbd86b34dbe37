"""PPO's clipped objective for one action, as its probability ratio moves."""

import numpy as np

from byhand.engine.information import PPO
from byhand.figures import Axis, Plot
from byhand.figures.theme import GREY, INK, MODEL, MUTED, faded
from byhand.i18n import N_, _
from byhand.lab import Frame, Number, Problem, Scene, Settings, View, Worked
from byhand.lab.arithmetic import maximum, minimum, num
from byhand.lab.layouts import ABREAST
from byhand.lab.origins import setting
from byhand.lab.script import arguments, literal

from .controls import CLIP_RANGE

RATIO = Number("ratio", N_("ρ, the new probability over the old"), 1.5, 0, 2, 0.1)
_STOPS = [k / 10 for k in range(21)]


def scene(problem: Problem, settings: Settings) -> Scene:
    rule, ratios = PPO(clip_range=settings.clip_range), sorted({*_STOPS, settings.ratio})
    low, high = round(1 - rule.clip_range, 12), round(1 + rule.clip_range, 12)

    def frame(step: int) -> Frame:
        ratio = ratios[step]
        if ratio > high:
            caption = _("Above 1 + ε a good action earns nothing more, while a bad one is still charged in full.")
        elif ratio < low:
            caption = _("Below 1 − ε a bad action saves nothing more, while a good one is still pulled back up.")
        else:
            caption = _("Between 1 − ε and 1 + ε nothing is clipped: the objective is ρA.")
        panels = [
            _plot(_("A good action: advantage A = 1"), rule, ratio, 1),
            _plot(_("A bad action: advantage A = −1"), rule, ratio, -1),
        ]
        return Frame(panels, caption, _lines(rule, ratio))

    return Scene.sweeping(RATIO.name, ratios, settings.ratio, frame, first=0, layout=ABREAST)


def _objective(rule: PPO, ratio: float, advantage: int) -> float:
    return float(rule.objective(np.array(ratio), np.array(advantage)))


def _plot(title: str, rule: PPO, ratio: float, advantage: int) -> Plot:
    low, high = 1 - rule.clip_range, 1 + rule.clip_range
    bottom, top = sorted((-0.1 * advantage, 2.1 * advantage))
    plot = Plot(title, Axis(_(RATIO.label), (-0.04, 2.04)), Axis(_("objective"), (bottom, top)))
    corners = np.array([0, low, high, 2])
    plot.boxes(low, high, bottom, top, faded(GREY, 0.15), "1 ± ε")
    plot.line(corners, advantage * corners, MUTED, _("unclipped"), width=1.5, dash="dash")
    plot.line(corners, [_objective(rule, corner, advantage) for corner in corners], MODEL, "PPO", width=4)
    if advantage > 0:
        plot.text([2], [high - 0.16], [_("flat: no gradient")], MODEL, size=15, position="middle left")
    else:
        plot.text([0], [-low - 0.16], [_("flat: no gradient")], MODEL, size=15, position="middle right")
    height = _objective(rule, ratio, advantage)
    plot.handle(RATIO.name, ratio, height, value="{x}", color=INK)
    plot.mark([f"advantage {advantage}"], ratio, height)
    return plot


def _lines(rule: PPO, ratio: float) -> list[Worked]:
    rho, epsilon = setting(RATIO.name, ratio), setting(CLIP_RANGE.name, rule.clip_range)
    clipped = Worked(
        _("The clipped ratio"),
        r"\bar\rho = \mathrm{clip}(\rho,\, 1 - \epsilon,\, 1 + \epsilon)",
        minimum(maximum(rho, 1 - epsilon), 1 + epsilon),
        np.clip(ratio, 1 - rule.clip_range, 1 + rule.clip_range),
    )
    terms = [
        Worked(
            label,
            r"\min(\rho A,\, \bar\rho A)",
            minimum(rho * num(advantage), clipped.ref * num(advantage)),
            _objective(rule, ratio, advantage),
            ask=advantage < 0,
            marks=[f"advantage {advantage}"],
        )
        for label, advantage in ((_("The good action"), 1), (_("The bad action"), -1))
    ]
    return [clipped, *terms]


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from byhand.engine.information import PPO

        advantages = np.array([1.0, -1.0])
        result = PPO({arguments(settings, "clip_range")}).objective({literal(settings.ratio)}, advantages)
        print(result)
    """


VIEW = View(
    id="clip",
    title=N_("PPO's clipping"),
    question=N_("What does PPO's clipped objective do?"),
    needs=None,
    default_data=None,
    controls=(RATIO, CLIP_RANGE),
    scene=scene,
    code=code,
    explanation=N_(
        "It takes away the reward for moving too far. **PPO** maximises $\\min(\\rho A, \\mathrm{clip}(\\rho, 1 - "
        "\\epsilon, 1 + \\epsilon) A)$, where $\\rho$ is an action's new probability over its old one, and $A$ is its "
        "**advantage**. Once a good action has gained $\\epsilon$, or a bad one has lost it, the objective is flat and "
        "that sample gives no gradient.\n\n"
        "A move in the wrong direction is never clipped, so it can be undone. Clipping is no hard limit: one long "
        "step, or the other samples, can still carry $\\rho$ outside the range."
    ),
)
