"""The example and the controls that views share."""

from byhand.i18n import N_
from byhand.lab import Count, DataChoice, Number

EXAMPLE = DataChoice("cars")
LEVEL = Number("level", N_("Confidence level"), 0.95, 0.5, 0.99)
ROWS = Count("rows", N_("Rows in each sample"), 40, 10, 200)
