"""Each kind of calculation has a module of `SLIPS`, and `search` finds the one that gives a student's number."""

from .search import KNOWN, Found, Slips
from .slip import Slip

__all__ = ["KNOWN", "Found", "Slip", "Slips"]
