"""The data and the controls that both views take."""

from byhand.i18n import N_
from byhand.lab import SCALE, Count, DataChoice, Needs

NEEDS = Needs(
    task="classification", features=None, text="one-hot", two_classes=True, holdout=True, max_rows=1000, max_width=200
)
EXAMPLE = DataChoice("moons", n=600, noise=0.35, holdout=0.5)
CONTROLS = (
    Count("cv", N_("Number of folds"), 5, 2, 10),
    Count("n_neighbors", N_("Neighbours of the nearest-neighbour model"), 15, 1, 50),
    SCALE,
)
