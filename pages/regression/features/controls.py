"""The data and the controls of the views that fit a curve to one column."""

from byhand.i18n import N_
from byhand.lab import Count, DataChoice, Needs, Position

MOST = 15  # degrees, or knots
ONE_COLUMN = Needs(task="regression", features=1, holdout=True, max_rows=10_000)
SINE = DataChoice("sine", n=60, holdout=0.5)
KNOTS = Count("knots", N_("Number of knots"), 3, 0, MOST)
PROBE = Position("probe", N_("Probe"))
