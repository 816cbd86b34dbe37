import csv

import pandas as pd
import pytest

from byhand.data.export import to_csv


def exported(cell):
    (name, _), (value, _) = csv.reader(to_csv(pd.DataFrame({cell: [cell], "n": [1]})).decode("utf-8-sig").splitlines())
    assert name == value
    return value


@pytest.mark.parametrize("cell", ["+", "-", "++", "--", "+/-", " - ", "=", "@", "-1.5", "+2e-3", "-5%", "-$1,200.50"])
def test_signs_and_signed_amounts_are_no_formulas(cell):
    assert exported(cell) == cell


@pytest.mark.parametrize("cell", ["=1+1", "+A1", "-2+3", "-1-2", "@SUM(A1)", "\t=A1", "--A1", "=-1", "-$A$1", "-E1"])
def test_what_a_spreadsheet_would_work_out_stays_text(cell):
    assert exported(cell) == f"'{cell}"
