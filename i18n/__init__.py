"""Text in the visitor's language."""

from .numbers import fmt
from .translate import LANGUAGES, N_, Reported, _, language, say, speaking

__all__ = ["LANGUAGES", "N_", "Reported", "_", "fmt", "language", "say", "speaking"]
