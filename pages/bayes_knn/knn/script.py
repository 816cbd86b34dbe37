"""The same neighbours by scikit-learn."""

from byhand.engine.arrays import Floats
from byhand.lab import Problem, Settings
from byhand.lab.script import arguments, literal


def neighbours_script(problem: Problem, settings: Settings, at: Floats) -> str:
    name = "KNeighborsClassifier" if problem.task == "classification" else "KNeighborsRegressor"
    k, probe = min(settings.n_neighbors, len(problem.y)), f"np.array([{literal(at)}])"
    return f"""
        from sklearn.neighbors import {name}

        model = {name}(n_neighbors={k}, {arguments(settings, "weights", "metric")}).fit(X, y)
        probe = {f"({probe} - mean) / sd" if problem.scaled else probe}
        distances, rows = model.kneighbors(probe)  # equally distant rows may come in another order than in the lab
        result = {{
            "distances": distances[0],
            "output": model.{"predict_proba" if problem.task == "classification" else "predict"}(probe)[0],
            "score": model.score({"X_test, y_test" if len(problem.y_test) else "X, y"}),
        }}
        print(result)
    """
