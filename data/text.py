"""The type of a column of text: Arrow strings, with NaN for a missing cell."""

from typing import Any

import numpy as np
import pandas as pd

# pandas 3 calls it "str". Hosted notebooks still have 2.2, where that name means Python objects, and NaN becomes "nan".
TEXT: Any = (
    pd.api.types.pandas_dtype("string[pyarrow_numpy]")
    if pd.__version__.startswith("2.2.")
    else pd.StringDtype("pyarrow", na_value=np.nan)
)
