"""Arithmetic written out: as MathML for the page, as LaTeX for documents, and as plain text for a spreadsheet."""

from .base import Notation, Written
from .latex import Latex
from .mathml import MathML
from .plain import Plain

__all__ = ["Latex", "MathML", "Notation", "Plain", "Written"]
