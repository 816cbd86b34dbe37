"""The parts that several views' scripts have."""

from byhand.engine.svm import LogisticRegression
from byhand.lab import Settings
from byhand.lab.script import arguments

_MOST_PRINTED = 12


def engine_call(model: LogisticRegression, *names: str) -> str:
    """Source that makes this model again. `names` are further parameters to spell out."""
    return f"LogisticRegression({arguments(model.get_params(), 'C', 'solver', 'learning_rate', 'start', *names)})"


def fit_script(settings: Settings, answer: str = "model.predict_proba(X)") -> str:
    return f"""
        from sklearn.linear_model import LogisticRegression
        from sklearn.metrics import log_loss

        model = LogisticRegression({arguments(settings, "C")}, solver="newton-cholesky", tol=1e-10).fit(X, y)
        result = {answer}
        print(result[:{_MOST_PRINTED}])
        print("mean loss:", log_loss(y, model.predict_proba(X)))
    """
