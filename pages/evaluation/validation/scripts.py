"""The parts of the views' scikit-learn scripts."""

from byhand.lab import Settings
from byhand.lab.script import joined

from .learning import Task

_FOLDS = """
    def folds(y, seed):
        order = {order}
        parts = model_selection.{kind}(min({count}, len(y))).split(order, y[order])
        return [(np.sort(order[train]), np.sort(order[test])) for train, test in parts]
"""
_HOLD_OUT = """
    def hold_out(y, seed):
        order = {order}
        tested = min(int(np.ceil(round({share} * len(y), 9))), len(y) - 1)
        return [(np.sort(order[:-tested]), np.sort(order[-tested:]))]
"""
_BOOTSTRAP = """
    def bootstrap(y, seed):
        rng, splits = np.random.default_rng(seed), []
        while len(splits) < {samples}:
            drawn = np.sort(rng.integers(len(y), size=len(y)))
            if len(never := np.setdiff1d(np.arange(len(y)), drawn)):
                splits.append((drawn, never))
        return splits
"""
_LEAVE_ONE_OUT = """
    def leave_one_out(y, seed):
        return list(model_selection.LeaveOneOut().split(y))
"""
_FUNCTIONS = {"hold-out": "hold_out", "bootstrap": "bootstrap", "leave-one-out": "leave_one_out"}


def start(task: Task) -> str:
    """Defines `errors(model, X, y, splits)`."""
    scoring, sign = ("accuracy", "1 - ") if task.are_classes else ("neg_mean_squared_error", "-")
    imports = """
        from sklearn import discriminant_analysis, dummy, feature_selection, linear_model, model_selection, neighbors
        from sklearn.impute import SimpleImputer
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler
    """
    errors = f"""
        def errors(model, X, y, splits):
            return {sign}model_selection.cross_val_score(model, X, y, cv=splits, scoring={scoring!r})
    """
    return f"{joined(imports)}\n\n\n{joined(errors)}"


def splitter(task: Task, scheme: str, settings: Settings, shuffle: bool = True) -> tuple[str, str]:
    """The name of a function from (y, seed) to splits, and its source."""
    template = {"hold-out": _HOLD_OUT, "bootstrap": _BOOTSTRAP, "leave-one-out": _LEAVE_ONE_OUT}.get(scheme, _FOLDS)
    source = template.format(
        order="np.random.default_rng(seed).permutation(len(y))" if shuffle else "np.arange(len(y))",
        kind="StratifiedKFold" if task.scheme(scheme) == "stratified" else "KFold",
        count=settings.n_splits,
        share=settings.test_size,
        samples=settings.samples,
    )
    return _FUNCTIONS.get(scheme, "folds"), joined(source)


def neighbours(task: Task, k: int | str) -> str:
    return f"neighbors.KNeighbors{'Classifier' if task.are_classes else 'Regressor'}({k})"


def pipeline(*steps: str, standardise: bool) -> str:
    first = [
        "SimpleImputer(strategy='median', keep_empty_features=True)",
        *(["StandardScaler()"] if standardise else []),
    ]
    return f"make_pipeline({', '.join([*first, *steps])})"


def model(task: Task, settings: Settings, fewest_rows: int) -> str:
    """Defines `model`, which has to fit on as few as `fewest_rows`."""
    note = "# In a pipeline, filling and scaling are fitted on the training rows alone."
    if settings.model == "knn":
        last = neighbours(task, min(settings.n_neighbors, fewest_rows))
        note += "\n# scikit-learn may take rows that are equally near in another order."
    elif settings.model == "linear":
        last = (
            "discriminant_analysis.LinearDiscriminantAnalysis()"
            if task.are_classes
            else "linear_model.LinearRegression()"
        )
    else:
        last = "dummy.DummyClassifier()" if task.are_classes else "dummy.DummyRegressor()"
    return f"{note}\nmodel = {pipeline(last, standardise=settings.model == 'knn' and settings.standardise)}"


def paragraphs(*parts: str) -> str:
    return "\n\n\n".join(joined(part) for part in parts)
