"""Least squares against NIST's certified values: `python -m tests.check_nist FOLDER`.

FOLDER has one JSON file for each of the 11 StRD linear sets, with `x`, `y`, `degree`, `intercept`, and `certified`
holding `coefficients` and `standard_errors`. Every value must have 5 correct digits.
"""

import argparse
import json
import sys
from pathlib import Path

import numpy as np

from byhand.engine.linear import LinearRegression

SETS = ("Norris", "Pontius", "NoInt1", "NoInt2", "Filip", "Longley", *(f"Wampler{k}" for k in range(1, 6)))
REQUIRED = 5


def digits(got, certified):
    """The fewest correct significant digits, up to the 15 that are certified, over the values that are not 0."""
    got, certified = np.asarray(got), np.asarray(certified)
    errors = np.abs(got - certified)[certified != 0] / np.abs(certified[certified != 0])
    return -np.log10(errors.max(initial=1e-15)) if len(errors) else None


def check(case):
    """The correct digits of the coefficients and of their standard errors."""
    x = np.array(case["x"])
    X = x if x.ndim == 2 else x[:, None] ** np.arange(1, case["degree"] + 1)
    model = LinearRegression(fit_intercept=case["intercept"]).fit(X, case["y"])
    first = 0 if case["intercept"] else 1
    return (
        digits([model.intercept_, *model.coef_][first:], case["certified"]["coefficients"]),
        digits([model.intercept_stderr_, *model.coef_stderr_][first:], case["certified"]["standard_errors"]),
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    if missing := [name for name in SETS if not (folder / f"{name}.json").is_file()]:
        parser.error(f"{folder} has no .json file for {', '.join(missing)}")
    print("| Set | Coefficients | Standard errors |\n|---|--:|--:|")
    passed = True
    for name in SETS:
        found = check(json.loads((folder / f"{name}.json").read_text(encoding="utf-8")))
        passed &= all(value is None or value >= REQUIRED for value in found)
        print(f"| {name} |", *("certified as 0 |" if value is None else f"{value:.1f} |" for value in found))
    return passed


if __name__ == "__main__":
    sys.exit(not main())
