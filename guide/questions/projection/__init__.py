"""Fewer columns: the directions that keep the variance, or that part the classes."""

from . import lda, pca

QUESTIONS = (*pca.QUESTIONS, *lda.QUESTIONS)
