"""What the tests of several SVM labs share."""

import re

from byhand.lab.run import Run, Setup


def shown(run):
    """The frame that a preset opens on."""
    step = next((t.step for t in run.setup.lab.tries if t.settings is run.setup.values), None)
    return run.scene.frame(run.scene.nearest(step))


def percentages(frame):
    return [float(found) for found in re.findall(r"([\d.]+)%", frame.caption)]


def worksheet(lab, student):
    """The problem, and the first few asked lines."""
    run = Run(Setup.of(lab, lab.paper_for(student)))
    return run.problem, [line for k in run.scene.steps[:5] for line in run.scene.frame(k).worked if line.ask]
