"""What the tests of several tree labs share."""

from byhand.pages.trees.common import cart
from tests.support import preset


def shown(lab, label):
    """A preset's run, and the frame that it opens on."""
    run = preset(lab, label)
    (step,) = (one.step for one in lab.tries if one.label.startswith(label))
    return run, run.scene.frame(run.scene.nearest(step))


def column(sheet, header):
    return {row[0]: row[sheet.header.index(header)] for row in sheet.rows}


def fitted(run, module):
    return cart.grown(run.problem, run.settings, *module.PARAMETERS)[0]
