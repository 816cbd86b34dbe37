"""What scikit-learn's tools ask of a model. Nothing here imports it before the caller has."""

import sys
from functools import cache
from typing import Any, Literal

from .errors import InputError

Kind = Literal["classifier", "regressor", "clusterer", "density_estimator"] | None
Cells = Literal["numbers", "numbers, dense or sparse", "counts", "numbers or text", "anything"]  # what X may hold


def tags(kind: Kind, cells: Cells, transforms: bool) -> Any:
    from sklearn import utils

    is_for_words = cells in ("counts", "numbers, dense or sparse")
    return utils.Tags(
        estimator_type=kind,
        target_tags=utils.TargetTags(required=kind in ("classifier", "regressor")),
        classifier_tags=utils.ClassifierTags(poor_score=is_for_words) if kind == "classifier" else None,
        regressor_tags=utils.RegressorTags() if kind == "regressor" else None,
        transformer_tags=utils.TransformerTags() if transforms else None,
        input_tags=utils.InputTags(
            allow_nan=cells == "anything",
            string=cells in ("numbers or text", "anything"),
            positive_only=cells == "counts",
            sparse=is_for_words,
        ),
    )


class NotFittedError(InputError, AttributeError):
    """A fitted attribute was read before `fit`."""


def not_fitted_error() -> type[NotFittedError]:
    """Also scikit-learn's own, for a program that has imported it and so could catch it."""
    theirs = sys.modules.get("sklearn.exceptions")
    return _also(theirs.NotFittedError) if theirs else NotFittedError


@cache
def _also(theirs: type) -> type[NotFittedError]:
    return type("NotFittedError", (NotFittedError, theirs), {})
