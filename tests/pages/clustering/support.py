"""What the tests of several clustering labs share."""

from tests.support import build, preset


def again(module, label, **changes):
    """A preset with some settings changed."""
    setup = preset(module.LAB, label).setup
    return build(module.LAB, setup.choice, **dict(setup.values) | changes)


def last(run):
    return run.scene.frame(run.scene.steps[-1])
