"""Classifiers built on a score wᵀx + b: support vector machines and logistic regression."""

from .logistic import LogisticRegression
from .svc import SVC

__all__ = ["SVC", "LogisticRegression"]
