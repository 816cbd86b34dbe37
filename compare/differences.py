"""Why the exported script's scores can differ from the page's. Both say so in the same words."""

from byhand.i18n import N_, _

from .comparison import Comparison

_TREES = ("tree", "gbdt", "xgboost", "forest", "adaboost", "stacking")
_FOR_ANY_TABLE = {
    N_(
        "{names}: where splits are equally good, By Hand takes the first column and the library may take another. "
        "A row that lies on a threshold can go either way. Few rows make such ties common."
    ): _TREES,
    N_("{names}: scikit-learn makes other random draws."): ("perceptron", "network", "forest", "kmeans", "mixture"),
    N_("{names}: rows that are equally near may be taken in another order."): (
        "knn",
        "stacking",
        "ward",
        "average",
        "single",
    ),
    N_("{names}: where columns are redundant or outnumber the rows, many fits are equally good."): ("linear", "lda"),
    N_("{names}: the solver stops near the optimum, which can move a last digit or tip a row on the boundary."): (
        "logistic",
        "svm",
        "lasso",
    ),
    N_("{names}: left out, for scikit-learn has no such model."): ("id3", "c45"),
}
_FOR_A_LONG_TARGET = {
    N_("{names}: the library's trees lose digits of a target that varies so little."): _TREES,
}
_LEAST_SPREAD = 1e-3  # of a target, both as it is and as a share of its size


def differences(comparison: Comparison) -> list[str]:
    study, reasons = comparison.study, _FOR_ANY_TABLE
    if study.task == "regression" and study.y.std() < _LEAST_SPREAD * max(1, abs(study.y.mean())):
        reasons = reasons | _FOR_A_LONG_TARGET
    sentences = []
    for template, keys in reasons.items():
        if names := [_(comparison.entrants[key].title) for key in keys if key in comparison.entrants]:
            sentences.append(_(template, names=names))
    return sentences
