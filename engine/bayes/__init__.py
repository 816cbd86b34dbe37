"""Naive Bayes: P(c | x) ∝ P(c) Π P(xⱼ | c)."""

from .columns import CategoricalNB, GaussianNB, MixedNB
from .factors import Bell, Frequencies
from .rule import Evidence, NaiveBayes, Prior
from .words import BernoulliNB, MultinomialNB, WordCounts

__all__ = [
    "Bell",
    "BernoulliNB",
    "CategoricalNB",
    "Evidence",
    "Frequencies",
    "GaussianNB",
    "MixedNB",
    "MultinomialNB",
    "NaiveBayes",
    "Prior",
    "WordCounts",
]
