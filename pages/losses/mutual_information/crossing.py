"""The frames of the mutual information lab: H(Y), H(Y|X) term by term, their difference, and the same as a KL."""

from dataclasses import replace
from functools import partial

import numpy as np

from byhand.figures.losses.joint import entropy_plot, mosaic_plot
from byhand.i18n import _
from byhand.lab import Action, Frame, Scene
from byhand.lab.brevity import short
from byhand.lab.layouts import ABREAST

from .solution import outline
from .working import Joint


def joint_scene(joint: Joint, notes: list[str], action: Action) -> Scene:
    steps = range(len(joint.counts) + 3)
    return Scene(
        steps,
        partial(_frame, joint),
        start=steps[-2],
        counter=partial(_place, len(joint.counts)),
        layout=ABREAST,
        notes=notes,
        actions=[action],
        outline=lambda: outline(joint, _frame(joint, steps[-2]).panels),
    )


def _place(count: int, step: int) -> str:
    if step == 0:
        return _("all rows")
    if step <= count:
        return _("value {step} of {last}", step=step, last=count)
    return _("information gain") if step == count + 1 else _("KL divergence")


def _frame(joint: Joint, step: int) -> Frame:
    found, count, unit = joint.found, len(joint.counts), joint.unit.name
    x_axis = f"X: {joint.x}" if joint.x != "X" else "X", [short(name, 14) for name in joint.x_values]
    y_axis = joint.y, joint.y_values
    mosaic = mosaic_plot(
        _("Y within each value of X"), found, found.given, x_axis, y_axis, step if step <= count else -1
    )
    if step == count + 2:
        title = _("If they were independent: p(x) p(y)")
        product = mosaic_plot(title, found, np.tile(found.py, (count, 1)), x_axis, y_axis)
        caption = _(
            "KL from the joint to the product of its margins is the same {value} {unit}.",
            value=found.against_product.kl,
            unit=unit,
        )
        return Frame([mosaic, product], caption, [joint.information(), joint.kl(keep=3)])
    panels = [mosaic, entropy_plot(found, x_axis, unit, step)]
    if step == 0:
        caption = _("Before {x} is known, the uncertainty about {y} is its entropy.", x=joint.x, y=joint.y)
        return Frame(panels, caption, [replace(joint.entropy(), ask=True)])
    if step <= count:
        k = step - 1
        caption = _(
            "Where {x} is {value}, {H} {unit} of uncertainty is left.",
            x=joint.x,
            value=joint.x_values[k],
            H=found.row_entropies[k],
            unit=unit,
        )
        return Frame(panels, caption, [joint.entropy(), replace(joint.row_entropy(k), ask=True), joint.term(k)])
    caption = _(
        "Knowing {x} removes {gain} of the {H} {unit} of uncertainty about {y}.",
        x=joint.x,
        gain=found.mutual_information,
        H=found.entropy,
        unit=unit,
        y=joint.y,
    )
    lines = [joint.conditional(), replace(joint.information(), ask=True), joint.tree_gain(), joint.kl(keep=2)]
    return Frame(panels, caption, lines)
