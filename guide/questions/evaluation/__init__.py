"""How good a model is, and how far to trust the estimate."""

from . import metrics, validation

QUESTIONS = (*metrics.QUESTIONS, *validation.QUESTIONS)
