"""The example and the confidence level that the views on a table share."""

from byhand.i18n import N_
from byhand.lab import DataChoice, Number

EXAMPLE = DataChoice("cars")
LEVEL = Number("level", N_("Confidence level"), 0.95, 0.5, 0.99)
