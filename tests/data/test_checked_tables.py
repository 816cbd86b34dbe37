"""Tables that were compared with public copies, and the figures that those copies quote."""

import numpy as np
import pytest
from scipy.stats import entropy

from byhand.data.datasets import datasets

BLANK_ROWS = {
    "colour": [1, 5, 13],
    "root": [9, 17],
    "sound": [3, 12],
    "texture": [8, 10],
    "navel": [6, 15],
    "touch": [2, 11],
}
GAINS = {"colour": 0.252, "root": 0.171, "sound": 0.145, "texture": 0.424, "navel": 0.289, "touch": 0.006}


@pytest.mark.parametrize("column", BLANK_ROWS)
def test_zhous_table_with_blanks_gives_the_quoted_gains(column):
    frame = datasets()["watermelon-missing"].table(0, 0, 0).frame
    assert (np.flatnonzero(frame[column].isna()) + 1).tolist() == BLANK_ROWS[column]
    known = frame.dropna(subset=column)
    groups = [rows.melon.value_counts() for _, rows in known.groupby(column, observed=True)]
    after = sum(counts.sum() / len(known) * entropy(counts, base=2) for counts in groups)
    gain = len(known) / len(frame) * (entropy(known.melon.value_counts(), base=2) - after)
    assert gain == pytest.approx(GAINS[column], abs=0.001)


@pytest.mark.parametrize("dataset", datasets().values(), ids=lambda dataset: dataset.id)
def test_chinese_names_lead_back_to_the_english(dataset):
    for name in dataset.table(dataset.n, dataset.noise, 0).frame:
        assert dataset.in_english(dataset.in_chinese(name)) == dataset.in_english(name)
