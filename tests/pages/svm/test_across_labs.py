"""What holds in several of this topic's labs."""

import numpy as np
import pandas as pd
import pytest

from byhand.pages.svm import fragility, kernels, margins, multiclass
from tests.support import build, check_scene, opening


@pytest.mark.parametrize("unit", [1e3, 1e12])
@pytest.mark.parametrize("lab", [margins.LAB, kernels.LAB, multiclass.LAB, fragility.LAB], ids=lambda lab: lab.id)
def test_a_large_c_on_unscaled_columns_gives_a_sound_scene(lab, unit):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(60, 2)) * [unit, 1], columns=["a", "b"]).assign(label=["p", "q"] * 30)
    run = build(lab, table, C=100.0, scale=False)
    check_scene(run)
    assert ("standardise" in opening(run).caption) == (unit > 1e3 and lab is not kernels.LAB)
