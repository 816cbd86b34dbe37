"""The table of outcomes, and the weather that it starts with."""

from byhand.i18n import N_, _
from byhand.lab import Grid

WEATHER = (N_("sunny"), N_("cloudy"), N_("rainy"), N_("snowy"))
CLIMATE = (0.55, 0.25, 0.15, 0.05)


def forecast(p: tuple[float, ...], q: tuple[float, ...]) -> tuple[tuple[str, float, float], ...]:
    return tuple(zip(WEATHER, p, q, strict=True))


def translated(names: list[str]) -> list[str]:
    """The weather in the visitor's language. Any other outcomes are the visitor's own text."""
    return [_(name) for name in names] if set(names) <= set(WEATHER) else names


OUTCOMES = Grid(
    "outcomes",
    N_("P is the truth, and Q the belief"),
    forecast(CLIMATE, (0.2, 0.2, 0.3, 0.3)),
    (N_("outcome"), "P", "Q"),
    most=12,
    help=N_("Type probabilities, fractions such as 1/3, or counts."),
)
WEIGHTS = Grid(
    "weights",
    N_("The outcomes"),
    tuple(zip(WEATHER, CLIMATE, strict=True)),
    (N_("outcome"), "P"),
    most=20,
    help=OUTCOMES.help,
)
