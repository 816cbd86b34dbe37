"""The controls that several views share."""

from byhand.i18n import N_
from byhand.lab import Count, LogScale, Number, Position

MAX_KL = LogScale("max_kl", N_("δ, TRPO's limit on KL"), 0.02, 0.001, 0.5)
CLIP_RANGE = Number("clip_range", N_("ε, PPO's clip range"), 0.2, 0.05, 0.9, 0.05)
BETA = LogScale("beta", N_("β, the pull back to the reference policy"), 0.5, 0.05, 20, clears=("extra_beta",))
# All stops of a sweep share one stream of samples, so one that was typed stays while the steps go through the others.
EXTRA_BETA = Position("extra_beta", N_("One more β to train"))
EXTRA_PAIRS = Position("extra_pairs", N_("One more number of pairs"))
FLAW = Number("flaw", N_("How much the reward overrates flattery"), 4.0, 0, 6, 0.5)
SEED = Count("random_state", N_("Seed of the samples"), 0, 0, 99)


def stops(control: LogScale, value: float, extra: float | None) -> list[float]:
    """The control's own stops, its value and the extra one."""
    return sorted({*control.ladder(value), *control.ladder(value if extra is None else control.parse(repr(extra)))})


def holding_extra(name: str, control: LogScale, value: float) -> dict[str, float]:
    return {} if value in control.ladder(control.default) else {name: value}
