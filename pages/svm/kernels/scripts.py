"""The parts that several views' scripts have."""

from byhand.lab import Settings
from byhand.lab.script import arguments

from .model import parameters


def kernel_arguments(settings: Settings) -> str:
    own = parameters(settings)
    return arguments(own, *own)


def metric_arguments(settings: Settings) -> str:
    """The kernel as `pairwise_kernels` takes it."""
    return kernel_arguments(settings).replace("kernel=", "metric=")
