"""The perceptron, which learns a line from its mistakes alone."""

from .learning import Correction, DualCorrection
from .model import Perceptron

__all__ = ["Correction", "DualCorrection", "Perceptron"]
