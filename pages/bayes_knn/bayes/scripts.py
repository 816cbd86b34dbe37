"""The scikit-learn script of each mode."""

from byhand.lab import Problem, Settings
from byhand.lab.script import literal

from . import duplicate


def table_script(problem: Problem, settings: Settings, row: list[float], categorical: list[int]) -> str:
    alpha = settings.alpha if settings.mode == "table" else 0
    return f"""
        from sklearn.naive_bayes import CategoricalNB, GaussianNB

        row, categorical, alpha = {literal(row)}, {literal(categorical)}, {literal(alpha)}
        counts = np.unique(y, return_counts=True)[1]{" + alpha" if settings.smooth_prior else ""}
        joint = log_prior = np.log(counts / counts.sum())

        # scikit-learn has no model for mixed columns, so each column's own model gives its factor.
        with np.errstate(divide="ignore"):
            for j, value in enumerate(row):
                levels_seen, codes = np.unique(X[:, j], return_inverse=True)
                if j in categorical and value in levels_seen:
                    model = CategoricalNB(alpha=alpha).fit(codes[:, None], y)
                    joint = joint + model.feature_log_prob_[0][:, np.searchsorted(levels_seen, value)]
                elif j not in categorical and len(levels_seen) > 1:
                    model = GaussianNB().fit(X[:, [j]], y)
                    joint = joint + model.predict_joint_log_proba([[value]])[0] - np.log(model.class_prior_)

        joint = joint if np.isfinite(joint).any() else log_prior
        result = np.exp(joint - np.logaddexp.reduce(joint))
        print(result)
    """


def duplicate_script(problem: Problem, settings: Settings) -> str:
    asked = "X_test" if len(problem.y_test) else "X"
    return f"""
        from sklearn.linear_model import LogisticRegression
        from sklearn.naive_bayes import GaussianNB
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler

        columns = {literal(duplicate.columns(problem, settings, settings.copies))}
        models = {{"bayes": GaussianNB(), "logistic": LogisticRegression(solver="newton-cholesky", tol=1e-10)}}
        result = {{}}
        for name, model in models.items():
            fitted = make_pipeline(StandardScaler(), model).fit(X[:, columns], y)
            result[name] = fitted.predict_proba({asked}[:, columns])[:, 1]
            print(name, "mean confidence:", np.maximum(result[name], 1 - result[name]).mean())
    """
