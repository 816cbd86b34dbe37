"""The data that every view takes, and opens on."""

from byhand.lab import DataChoice, Needs

NEEDS = Needs(task="regression", features=(1, 2), max_rows=100_000)
EXAMPLE = DataChoice("line", n=14, noise=0.3)
