"""Checking a student's numbers against the working: which is the first wrong one, and what slip gives it."""

from .marking import Verdict
from .paper import Paper, Question

__all__ = ["Paper", "Question", "Verdict"]
