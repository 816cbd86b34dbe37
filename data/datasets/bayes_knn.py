"""Data for naive Bayes: Li Hang's table, two small corpora, and generators."""

from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.random import Generator

from ..messages import N_
from .dataset import Dataset
from .generators import labelled

_MODEL_WRITTEN = N_("Model-written and model-labelled for this project. These are not real messages.")


def _li_hang() -> pd.DataFrame:
    y = [-1, -1, 1, 1, -1, -1, -1, 1, 1, 1, 1, 1, 1, 1, -1]
    return pd.DataFrame({"X1": list("111112222233333"), "X2": list("SMMSSSMMLLLMMLL"), "Y": y})


def _messages(language: str) -> pd.DataFrame:
    return pd.read_csv(Path(__file__).parent / "files" / f"messages-{language}.csv")


def _overlap(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    """Independent Gaussian columns, so naive Bayes is the true model. x1 says far more than x2."""
    side = np.arange(n) % 2
    return labelled(rng.normal(np.outer(side - 0.5, [1.6, 0.1]), 4 * noise), side)


def _sides(n: int, rng: Generator) -> np.ndarray:
    """0s and 1s. Each has about a quarter of the rows or more, and the prior differs from seed to seed."""
    return rng.permutation(np.arange(n) < np.clip(round(n * rng.uniform(0.25, 0.75)), 1, n - 1)).astype(int)


def _paper_categories(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    side = _sides(n, rng)

    def column(levels: str) -> list[str]:
        places = rng.normal(0.5 + side, 3 * noise).round().clip(0, 2)
        return [levels[int(place)] for place in places]

    return pd.DataFrame({"size": column("SML"), "grade": column("pqr"), "class": np.array(["A", "B"])[side]})


def _paper_messages(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    words, spam = np.array(["lunch", "meet", "now", "free", "win"]), _sides(n, rng)
    places = rng.normal(1 + 2 * spam[:, None], 4 * noise, (n, 3)).round().clip(0, 4).astype(int)
    return pd.DataFrame({"message": [" ".join(row) for row in words[places]], "kind": np.array(["ham", "spam"])[spam]})


DATASETS = (
    Dataset(
        id="li-hang-bayes",
        title=N_("Li Hang's examples 4.1 and 4.2"),
        load=_li_hang,
        class_target="Y",
        numbers=0,
        exact=True,
        credit=N_("Li Hang, Statistical Learning Methods, 2nd edition, examples 4.1 and 4.2."),
    ),
    Dataset(
        id="messages-en",
        title=N_("English messages (model-written)"),
        chinese={"message": "短信", "kind": "类别", "ham": "正常", "spam": "垃圾"},
        load=partial(_messages, "en"),
        class_target="kind",
        numbers=0,
        documents=True,
        credit=_MODEL_WRITTEN,
    ),
    Dataset(
        id="messages-zh",
        title=N_("Chinese messages (model-written)"),
        load=partial(_messages, "zh"),
        class_target="类别",
        numbers=0,
        documents=True,
        credit=_MODEL_WRITTEN,
    ),
    Dataset(id="overlap", title=N_("Overlapping classes"), generate=_overlap, n=1000, noise=0.25, class_target="class"),
    Dataset(
        id="paper-categories",
        title=N_("A few rows of categories"),
        chinese={"size": "尺码", "grade": "等级"},
        generate=_paper_categories,
        n=12,
        noise=0.3,
        class_target="class",
        numbers=0,
        exact=True,
    ),
    Dataset(
        id="paper-messages",
        title=N_("A few three-word messages"),
        chinese={"message": "短信", "kind": "类别", "ham": "正常", "spam": "垃圾"},
        generate=_paper_messages,
        n=8,
        noise=0.3,
        class_target="kind",
        numbers=0,
        documents=True,
        exact=True,
    ),
)
