"""What classifiers said of some rows, beside the truth."""

import numpy as np
import pandas as pd
from numpy.random import Generator

from ..messages import N_
from .dataset import Dataset


def _fawcett() -> pd.DataFrame:
    scores = [900, 800, 700, 600, 550, 540, 530, 520, 510, 505, 400, 390, 380, 370, 360, 350, 340, 330, 300, 100]
    return pd.DataFrame({"score": np.array(scores) / 1000, "class": list("ppnpppnnpnpnpnnnpnpn")})


def _tied() -> pd.DataFrame:
    return pd.DataFrame({"score": [0.9, 0.9, 0.6, 0.6, 0.6, 0.6, 0.4, 0.2, 0.2, 0.2], "class": list("ppppnnnpnn")})


def _screening(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    """Two in five are ill. The score is the true probability of that, given a noisy measurement."""
    ill = rng.permutation(np.arange(n) % 5 % 2)
    sd = max(3 * noise, 0.05)
    log_odds = np.log(2 / 3) + (rng.normal(ill, sd) - 0.5) / sd**2
    score = (1 + np.tanh(log_odds / 2)) / 2
    return pd.DataFrame({"score": score.round(2), "patient": np.where(ill, "ill", "healthy")})


def _pets(n: int, noise: float, rng: Generator) -> pd.DataFrame:
    """The rarer an animal, the more often it is taken for another."""
    names, shares = np.array(["cat", "dog", "rabbit"]), np.array([0.5, 0.35, 0.15])
    actual = rng.permutation(np.append(np.arange(3), rng.choice(3, n, p=shares))[:n])
    is_missed = rng.random(n) < noise / (3 * shares[actual])
    predicted = np.where(is_missed, (actual + rng.integers(1, 3, n)) % 3, actual)
    return pd.DataFrame({"predicted": names[predicted], "animal": names[actual]})


DATASETS = (
    Dataset(
        id="screening",
        title=N_("A screening test (simulated)"),
        generate=_screening,
        n=30,
        noise=0.25,
        class_target="patient",
        numbers=1,
        exact=True,
        chinese={"score": "得分", "patient": "受检者", "ill": "患病", "healthy": "健康"},
    ),
    Dataset(
        id="fawcett",
        title=N_("Fawcett's twenty scores"),
        load=_fawcett,
        class_target="class",
        numbers=1,
        exact=True,
        credit=N_("Tom Fawcett, An introduction to ROC analysis, Pattern Recognition Letters 27 (2006), figure 3."),
        chinese={"score": "得分", "p": "正例", "n": "反例"},
    ),
    Dataset(
        id="tied-scores",
        title=N_("Ten scores with ties"),
        load=_tied,
        class_target="class",
        numbers=1,
        exact=True,
        chinese={"score": "得分", "p": "正例", "n": "反例"},
    ),
    Dataset(
        id="pets",
        title=N_("Pets, actual and predicted (simulated)"),
        generate=_pets,
        n=40,
        noise=0.25,
        class_target="animal",
        numbers=0,
        exact=True,
        chinese={"predicted": "预测", "animal": "动物", "cat": "猫", "dog": "狗", "rabbit": "兔"},
    ),
)
