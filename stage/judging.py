"""Handing one of Compare's models to the metrics lab: its held-out scores and predictions, as a table."""

import numpy as np
import pandas as pd

from byhand.compare.study import Study
from byhand.compare.validation import Result
from byhand.data import Table
from byhand.i18n import _
from byhand.lab import DataChoice
from byhand.lab.choice import UPLOAD
from byhand.lab.run import Setup
from byhand.lab.saved import Experiment
from byhand.pages import find

from . import opening
from .state import State


def opened(state: State, study: Study, result: Result, detected: str, threshold: float) -> State:
    """The class `detected` against the rest. Rows keep their numbers in the visitor's table."""
    said, classes = result.said, np.array(study.classes)
    assert said.scores is not None
    row, score, predicted, actual = _("row"), _("score for {name}", name=detected), _("predicted"), _("actual")
    columns = {
        row: study.rows + 1,
        score: said.scores[:, study.classes.index(detected)],
        predicted: classes[said.predicted],
        actual: classes[study.y],
    }
    choice = DataChoice(
        UPLOAD,
        class_target=actual,
        columns=(score, predicted),
        drawn=(score,),
        pair=(detected,) if len(classes) > 2 else None,
        names=row,
    )
    values = {"mode": "threshold", "positive": detected, "threshold": threshold}
    name = _("{model}, held-out rows", model=_(result.entrant.title))
    setup = Setup(find("evaluation/metrics")[1], values, choice)
    return opening.with_own_table(state, Experiment(setup, None, Table(pd.DataFrame(columns)), name))
