"""Code in step: which lines of an engine function a step ran, and what its names held, found by running it."""

from .algorithm import ROUND, YIELD, Algorithm
from .calls import Call, Moment, NotTracedError, Trace
from .recording import shared_cache

__all__ = ["ROUND", "YIELD", "Algorithm", "Call", "Moment", "NotTracedError", "Trace", "shared_cache"]
