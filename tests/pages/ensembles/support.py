"""What the tests of several ensemble labs share."""

from byhand.lab.run import Run, Setup
from tests.support import results


def step_of(lab, label):
    (step,) = (one.step for one in lab.tries if one.label.startswith(label))
    return step


def over_steps(run, label):
    return [results(run.scene.frame(m))[label.format(m=m)] for m in run.scene.steps if m]


def worksheet(lab, student):
    """x, y, and the asked lines."""
    run = Run(Setup.of(lab, lab.paper_for(student)))
    lines = [line for m in run.scene.steps for line in run.scene.frame(m).worked if line.ask]
    return run.problem.X[:, 0], run.table.frame["y"].to_numpy(dtype=float), lines


def marks(panel, name):
    return next(trace for trace in panel.traces + panel.clouds if trace.get("name") == name)
