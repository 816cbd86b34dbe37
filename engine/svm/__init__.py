"""Classifiers built on a score wᵀx + b: support vector machines and logistic regression."""

from .crammer_singer import CrammerSingerSVC
from .dual import DualStep, Pair
from .kernels import Kernel
from .logistic import LogisticRegression, LogisticStep
from .svc import SVC, InseparableError, Machine

__all__ = [
    "SVC",
    "CrammerSingerSVC",
    "DualStep",
    "InseparableError",
    "Kernel",
    "LogisticRegression",
    "LogisticStep",
    "Machine",
    "Pair",
]
