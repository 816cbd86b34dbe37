import csv

import numpy as np
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st
from pandas.testing import assert_frame_equal

from byhand.data import Table, TableError, read_table
from byhand.data.text import TEXT
from tests.data.test_reader import CLEAN, TYPED_ROWS, xls, xlsx
from tests.data.test_shapes import ARFF

seeded = settings(derandomize=True, deadline=None, max_examples=80)


@st.composite
def tables(draw):
    rng = np.random.default_rng(draw(st.integers(0, 2**32)))
    n = draw(st.integers(3, 30))
    makers = {
        "count": lambda: rng.integers(-50, 5000, n),
        "size (cm)": lambda: rng.integers(-90_000, 900_000, n) / 100 + 0.005 * (np.arange(n) == 0) / 10,
        "kind": lambda: pd.array(rng.choice(["red fox", "owl", "a, b", 'say "hi"', "x;y", "Müller", "it's"], n), TEXT),
        "day": lambda: pd.to_datetime(rng.integers(0, 20_000, n), unit="D").as_unit("us"),
        "weight": lambda: np.where(np.arange(n) == 1, np.nan, rng.integers(1, 999, n) + 0.5),
    }
    names = draw(st.lists(st.sampled_from(list(makers)), min_size=2, unique=True))
    return (
        pd.DataFrame({name: makers[name]() for name in names}).round(4)
        if "day" not in names
        else pd.DataFrame({name: makers[name]() for name in names})
    )


@seeded
@given(
    tables(),
    st.sampled_from(",;\t|"),
    st.sampled_from(".,"),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["", "NA", "?"]),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
    st.sampled_from(["", "Field notes\n", "Field notes, part 2\n\n"]),
)
def test_a_random_table_in_a_random_dialect_reads_back(frame, sep, decimal, ending, quoting, gap, encoding, title):
    text = frame.to_csv(sep=sep, decimal=decimal, lineterminator=ending, quoting=quoting, na_rep=gap, index=False)
    assert_frame_equal(read_table((title + text).encode(encoding)).frame, frame)


PIECES = [
    *",;\t| \"'\n\n\n\r.-#%$()eé是0123",
    "NA",
    "1,234",
    "01/02/2024",
    "2024-13-45",
    "sep=",
    "yes",
    "\ufeff",
    "1e999",
    "Total",
    "-999",
    "5/2",
    "1E5",
    "25-03-58",
]


def mutated(raw):
    changes = st.lists(st.tuples(st.integers(0, len(raw) - 1), st.integers(0, 255)), min_size=1, max_size=6).map(dict)
    return changes.map(lambda change: bytes(change.get(i, byte) for i, byte in enumerate(raw)))


@settings(seeded, max_examples=400)
@given(
    st.binary(max_size=200)
    | st.lists(st.sampled_from(PIECES), max_size=80).map(lambda pieces: "".join(pieces).encode())
    | mutated(CLEAN.encode())
    | mutated(ARFF.encode())
    | mutated(b"-1 1:0.1 3:0.7\n+1 2:1.25\n-1 1:3\n")
    | mutated(xlsx(a=TYPED_ROWS))
    | mutated(xls(TYPED_ROWS))
)
def test_any_bytes_give_a_table_or_a_table_error(raw):
    try:
        table = read_table(raw)
    except TableError as error:
        assert str(error)
    else:
        assert isinstance(table, Table) and len(table.frame) >= 2 and list(table.columns) == list(table.frame)
