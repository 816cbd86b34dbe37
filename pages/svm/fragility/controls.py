"""What every view of the fragility lab asks for."""

from byhand.lab import DataChoice, LogScale, Needs

from ..common import PRICE

PENALTY = LogScale("C", PRICE, 1.0, 0.01, 100)
NEEDS = Needs(task="classification", two_classes=True, max_rows=500)
BLOBS = DataChoice("two-blobs", n=40, noise=0.25)
