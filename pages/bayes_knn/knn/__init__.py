"""k nearest neighbours, for classes and for numbers."""

import numpy as np

from byhand.engine.neighbors import Neighborhood
from byhand.i18n import N_, _
from byhand.lab import (
    SCALE,
    Choice,
    Count,
    DataChoice,
    Frame,
    Lab,
    Needs,
    Pick,
    Problem,
    Scene,
    Settings,
    Try,
    View,
    probe_control,
)
from byhand.lab.brevity import short
from byhand.lab.script import arguments, literal

from . import lines, panels, sweep

_MOONS = DataChoice("moons", n=140, noise=0.3, holdout=0.5)


def scene(problem: Problem, settings: Settings) -> Scene:
    errors, probe, most = sweep.errors(problem, settings), sweep.probe(problem, settings), sweep.largest_k(problem)

    def frame(k: int) -> Frame:
        model = sweep.fit(problem, k, settings.weights, settings.metric)
        near = model.explain(problem.scaler.apply(probe))
        shown = [
            panels.picture(problem, model, near, probe),
            panels.error_curves(problem, errors, k),
            panels.listing(problem, near, settings.weights == "distance"),
        ]
        worked = [lines.distance(problem, settings, near, probe), lines.answer(problem, model, near)]
        return Frame(shown, _caption(problem, model, near, errors), worked, _pick(problem, model, near))

    notes = []
    if settings.n_neighbors > most:
        notes.append(_("k stops at {n}, the count of training rows.", n=most))
    if not panels.has_equal_scales(problem):
        notes.append(_("The axes have very different scales, so the ball looks stretched."))
    layout = "aaaabbb/aaaabbb/aaaaccc/aaaaccc/wwwwwww"
    start = min(settings.n_neighbors, most)
    return Scene.sweeping("n_neighbors", range(1, most + 1), start, frame, layout=layout, notes=notes)


def _caption(problem: Problem, model: sweep.Model, near: Neighborhood, errors: sweep.Errors) -> str:
    k = model.n_neighbors
    if problem.task == "regression":
        said = _("k = {k}: the probe's prediction is {value}.", k=k, value=near.output[0])
    else:
        name = short(problem.classes[sweep.voted_on(problem)[near.output.argmax()]])
        if np.count_nonzero(near.output == near.output.max()) > 1:
            said = _("k = {k}: the vote is tied, and goes to the first class, {name}.", k=k, name=name)
        else:
            said = _("k = {k}: {name} wins with {share:.0%} of the vote.", k=k, name=name, share=near.output.max())
    if not len(errors.held_out):
        return said
    best = int(errors.held_out.argmin())
    now, lowest = (f"{error:.1%}" if problem.classes else error for error in errors.held_out[[k - 1, best]])
    return (
        said + " " + _("Held-out error: {now}. Its lowest is {lowest}, at k = {k}.", now=now, lowest=lowest, k=best + 1)
    )


def _pick(problem: Problem, model: sweep.Model, near: Neighborhood) -> Pick | None:
    if problem.task == "regression" or not 2 <= len(near.output) <= 6:
        return None
    names = [short(problem.classes[k]) for k in sweep.voted_on(problem)]
    right = np.flatnonzero(near.output == near.output.max()).tolist()
    prompt = _("Which class wins with k = {k}? Of equally distant rows, take the earlier.", k=model.n_neighbors)
    return Pick(prompt, names, right)


def code(problem: Problem, settings: Settings) -> str:
    name = "KNeighborsClassifier" if problem.task == "classification" else "KNeighborsRegressor"
    k, probe = min(settings.n_neighbors, len(problem.y)), f"np.array([{literal(sweep.probe(problem, settings))}])"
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


LAB = Lab(
    id="knn",
    order=3,
    title=N_("Neighbours"),
    question=N_("Who are a point's nearest neighbours, and how many should get a say?"),
    views=(
        View(
            needs=Needs(
                task="either", features={"classification": 2, "regression": (1, 2)}, holdout=True, max_rows=3000
            ),
            default_data=_MOONS,
            controls=(
                Count("n_neighbors", N_("k, the count of neighbours"), 7, 1, sweep.MOST_K),
                Choice(
                    "metric",
                    N_("Distance"),
                    "euclidean",
                    {
                        "euclidean": N_("Euclidean (a circle)"),
                        "manhattan": N_("Manhattan (a diamond)"),
                        "chebyshev": N_("Chebyshev (a square)"),
                    },
                ),
                Choice(
                    "weights",
                    N_("Each neighbour's weight"),
                    "uniform",
                    {"uniform": N_("The same for all"), "distance": N_("1 / distance")},
                ),
                SCALE,
                probe_control(),
            ),
            tries=(
                Try(
                    N_("Trust one neighbour"),
                    N_(
                        "Each training row is its own neighbour: "
                        "no training error, but more held-out error than at k = 7."
                    ),
                    {"n_neighbors": 1},
                    data=_MOONS,
                ),
                Try(
                    N_("Grams against millimetres"),
                    N_(
                        "Unscaled, body mass decides who is near. "
                        "Standardise, and the held-out error falls by over half."
                    ),
                    {"scale": False, "probe": (51.0, 3500.0)},
                    data=DataChoice("penguins", drawn=("bill_length_mm", "body_mass_g")),
                ),
                Try(
                    N_("A diamond of neighbours"),
                    N_("The Manhattan ball is a diamond, and it holds other rows than the Euclidean circle does."),
                    {"metric": "manhattan", "n_neighbors": 20},
                    data=_MOONS,
                ),
                Try(
                    N_("Predict a number"),
                    N_("The prediction is a mean weighted by 1 / distance, so it meets every training point."),
                    {"weights": "distance"},
                    data=DataChoice("sine", n=60, task="regression"),
                ),
            ),
            scene=scene,
            code=code,
            paper=Try(
                "",
                "",
                {"scale": False, "n_neighbors": 3, "probe": (6.0, 3.0)},
                data=DataChoice("paper-points", noise=0.3),
            ),
        ),
    ),
    explanation=N_(
        "**k nearest neighbours** fits nothing: it keeps the training rows. To predict, it grows a ball around the "
        "probe until $k$ rows are inside. They take a **majority vote** on the class, or their targets are "
        "averaged. With weights $1/d$, nearer rows count for more, and a row at distance 0 takes all of the "
        "weight.\n\n"
        "A small $k$ follows the noise, and a large $k$ blurs real structure. Choose $k$ by the held-out error: the "
        "training error flatters, since each row is its own nearest neighbour.\n\n"
        "The **distance metric** sets the ball's shape. Every metric compares differences across columns, so a "
        "column with large numbers drowns the others unless they are **standardised**.\n\n"
        "Of equally distant rows, the earlier one is taken. A tied vote goes to the first class."
    ),
    derivation=N_(
        "All three distances are cases of the Minkowski distance\n\n"
        "$$d_p(x, q) = \\Big(\\sum_j |x_j - q_j|^p\\Big)^{1/p}$$\n\n"
        "Manhattan has $p = 1$ and Euclidean has $p = 2$. As $p \\to \\infty$ the largest difference dominates, "
        "which gives Chebyshev.\n\n"
        "The prediction is the best constant for the neighbours. The class that minimises "
        "$\\sum_i w_i [y_i \\ne c]$ is the one with the most weight. The number that minimises "
        "$\\sum_i w_i (y_i - c)^2$ is the weighted mean $\\sum_i w_i y_i / \\sum_i w_i$."
    ),
    symbols={
        "k, k_c": N_("the count of neighbours, and of those in class c"),
        "q": N_("the probe's position"),
        "s_j": N_("the standard deviation of column j"),
        "d": N_("a row's distance from the probe"),
        "w_i, y_i": N_("a neighbour's weight and target"),
    },
    related=("bayes-knn/dimensions", "clustering/kmeans", "svm/kernels", "ensembles/bias-variance"),
)
