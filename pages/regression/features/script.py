"""The same fit by scikit-learn: a transformer makes the terms, and least squares weighs them."""

from byhand.lab import Problem


def pipeline_script(problem: Problem, transformer: str, arguments: str) -> str:
    held_out = 'print("held-out MSE:", np.mean((y_test - model.predict(X_test)) ** 2))' if len(problem.y_test) else ""
    return f"""
        from sklearn.linear_model import LinearRegression
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import {transformer}

        terms = {transformer}({arguments})
        model = make_pipeline(terms, LinearRegression(tol=1e-12)).fit(X, y)
        result = model.predict(X)
        print("training MSE:", np.mean((y - result) ** 2))
        {held_out}
    """
