"""The same fit by scikit-learn: a transformer makes the terms, and least squares weighs them."""


def pipeline_script(transformer: str, arguments: str) -> str:
    return f"""
        from sklearn.linear_model import LinearRegression
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import {transformer}

        terms = {transformer}({arguments})
        model = make_pipeline(terms, LinearRegression(tol=1e-12)).fit(X, y)
        result = model.predict(X)
        print("training MSE:", np.mean((y - result) ** 2))
    """
