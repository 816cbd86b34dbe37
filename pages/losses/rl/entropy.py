"""What measures the size of an update: KL holds steady while the cross-entropy drifts."""

import numpy as np

from byhand.engine.information import TRPO
from byhand.figures import Axis, Plot
from byhand.figures.theme import BLUE, GREEN, GREY, MODEL, faded
from byhand.i18n import N_, _
from byhand.lab import Frame, Problem, Scene, Settings, View, Worked
from byhand.lab.layouts import ABREAST
from byhand.lab.script import arguments

from .. import algorithms
from .bandit import ARMS, BANDIT, COUNTER, trained
from .controls import MAX_KL, SEED
from .working import BY_TRPO, Working

_UPDATES = 20
_BATCH_SIZE = 64


def training(settings: Settings) -> dict[str, int]:
    return {"n_updates": _UPDATES, "batch_size": _BATCH_SIZE, "random_state": settings.random_state}


def scene(problem: Problem, settings: Settings) -> Scene:
    history = trained(TRPO(settings.max_kl), **training(settings))
    steps = np.arange(1, len(history) + 1)
    entropy, cross, kl = np.array([(u.old_entropy[0], u.cross_entropy[0], u.kl[0]) for u in history]).T
    axes = Axis(_("update number"), (0.5, len(history) + 0.5)), Axis(_("nats"), (-0.03, 1.08 * cross.max()))

    def frame(step: int) -> Frame:
        update, k = history[step - 1], step - 1
        plot = Plot(_("Two measures of the same steps"), *axes)
        plot.band(steps[:step], 0, entropy[:step], faded(GREY, 0.3), _("entropy of the old policy"))
        plot.line(steps[:step], cross[:step], GREEN, _("cross-entropy"), width=3.5)
        plot.line(steps[:step], kl[:step], BLUE, "KL", width=3.5)
        plot.markers([step, step], [cross[k], kl[k]], [GREEN, BLUE], size=12)
        old, new = np.exp(update.log_old[0]), update.policy[0]
        ticks = [_("arm {arm}\npays {mean}", arm=arm, mean=mean) for arm, mean in zip(ARMS, BANDIT.means, strict=True)]
        bars = Plot(
            _("This update"), Axis(range=(-0.55, len(ARMS) - 0.45), ticks=ticks), Axis(_("probability"), (0, 1))
        )
        bars.bars(
            np.arange(len(old)) - 0.19,
            old,
            GREY,
            _("old policy"),
            width=0.36,
            marks=[f"old {a}" for a in range(len(old))],
        )
        bars.bars(
            np.arange(len(old)) + 0.19,
            new,
            MODEL,
            _("new policy"),
            width=0.36,
            marks=[f"new {a}" for a in range(len(old))],
        )
        plot.mark(["entropy", "cross", "kl"], step, [entropy[k], cross[k], kl[k]])
        working = Working(update, BY_TRPO)
        own, other = working.entropy(), working.cross_entropy()
        formula = r"H(\pi_{old}, \pi) - H(\pi_{old})"
        lines = [own, other, Worked(_("KL divergence"), formula, other.ref - own.ref, kl[k], ask=True, marks=["kl"])]
        caption = _(
            "KL has stayed within {kl}, while the cross-entropy went from {first} to {now}.",
            kl=kl[:step].max(),
            first=cross[0],
            now=cross[k],
        )
        return Frame([plot, bars], caption, lines)

    notes = [_("Each update is a TRPO step on {n} pulls of the policy's own.", n=_BATCH_SIZE)]
    return Scene(steps.tolist(), frame, counter=COUNTER, layout=ABREAST, notes=notes)


def code(problem: Problem, settings: Settings) -> str:
    return f"""
        from byhand.engine.information import TRPO, Bandit

        bandit = {BANDIT!r}
        steps = bandit.steps(TRPO({arguments(settings, "max_kl")}), **{training(settings)!r})
        result = np.array([(step.old_entropy[0], step.cross_entropy[0], step.kl[0]) for step in steps])
        print(result)  # entropy, cross-entropy and KL of each update
    """


VIEW = View(
    id="entropy",
    title=N_("KL or cross-entropy"),
    question=N_("Why is a policy update measured by KL divergence and not by cross-entropy?"),
    needs=None,
    default_data=None,
    controls=(MAX_KL, SEED),
    scene=scene,
    code=code,
    algorithm=algorithms.POLICY,
    explanation=N_(
        "Because KL is 0 when the policy does not move, and cross-entropy is not. Cross-entropy is KL plus the old "
        "policy's **entropy**, which falls as the policy grows sure of itself. Here every update is about the same "
        "size, and KL says so, while the cross-entropy mostly follows the entropy. No fixed limit on it would mean the "
        "same twice.\n\n"
        "Within one update the old policy is fixed, so the two have the same gradient. It is their values that differ, "
        "and a **trust region** is a limit on a value."
    ),
)
