"""The controls that several views share."""

from byhand.i18n import N_
from byhand.lab import Count, LogScale, Number

MAX_KL = LogScale("max_kl", N_("δ, TRPO's limit on KL"), 0.02, 0.001, 0.5)
BETA = LogScale("beta", N_("β, the pull back to the reference policy"), 0.5, 0.05, 20)
FLAW = Number("flaw", N_("How much the reward overrates flattery"), 4.0, 0, 6, 0.5)
SEED = Count("random_state", N_("Seed of the samples"), 0, 0, 99)
