"""The convention that both of the predicting views offer."""

from byhand.i18n import N_
from byhand.lab import Choice, Settings

VARIANCE = Choice("variance", N_("A class's variance divides by"), "n", {"n": "n", "n-1": "n − 1"}, advanced=True)


def ddof(settings: Settings) -> int:
    return int(settings.variance == "n-1")
