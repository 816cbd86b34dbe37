"""The data and the controls that both views take."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import Count, DataChoice, Needs

from ..common import RANDOM_STATE

NEEDS = Needs(task="none", features=None, max_rows=500, max_width=200)
EXAMPLE = DataChoice("blobs", n=150, noise=0.25)

CLUSTERS = N_("K = {step}")  # what the player runs through

MAX_CLUSTERS = Count("max_clusters", N_("Largest K to try"), 7, 3, 12)
SEED = replace(RANDOM_STATE, advanced=True)
