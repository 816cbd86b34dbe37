"""Naive Bayes models the classes, and logistic regression only the border between them."""

import numpy as np

from byhand.data.prepare import Scaler
from byhand.engine.arrays import Floats
from byhand.engine.bayes import Bell, GaussianNB
from byhand.engine.errors import InputError
from byhand.engine.svm import LogisticRegression
from byhand.figures import DataPlot, Plot
from byhand.figures.theme import INK, class_color, class_symbol
from byhand.i18n import N_, _
from byhand.lab import DataChoice, Frame, Needs, Problem, Scene, Settings, Switch, Try, View, Worked
from byhand.lab.arithmetic import frac
from byhand.lab.layouts import ABREAST

_TURN = np.linspace(0, 2 * np.pi, 61)
_MOST_GENERATED = 400
_PENGUINS = DataChoice("penguins", drawn=("flipper_length_mm", "body_mass_g"), pair=("Adelie", "Gentoo"))


def scene(problem: Problem, settings: Settings) -> Scene:
    if len(np.unique(problem.y)) < 2:
        raise InputError(N_("This method needs points from at least two classes, but the data has only one."))
    bayes, logistic, scaler = problem.cached("generative", lambda: _fits(problem))
    is_held_out = bool(len(problem.y_test))
    X, y, cells = (
        (problem.X_test, problem.y_test, problem.held_out) if is_held_out else (problem.X, problem.y, problem.cells)
    )
    predictions = {_("Naive Bayes"): bayes.predict(X), _("Logistic regression"): logistic.predict(scaler.apply(X))}
    lines = [
        Worked(
            name,
            r"\text{@accuracy}",
            frac(cells.count(predicted == y, _("Rows that are classified correctly")), cells.n),
            np.mean(predicted == y),
            names={"accuracy": _("held-out accuracy") if is_held_out else _("training accuracy")},
        )
        for name, predicted in predictions.items()
    ]
    caption = _(
        "One learns what each class looks like, the other only their border. They agree on {share:.0%} of the rows.",
        share=np.mean(np.equal(*predictions.values())),
    )
    panels = [_classes_plot(problem, bayes, settings.generate), _border_plot(problem, logistic, scaler)]
    notes = [_("The rings are 1 and 2 standard deviations out. Independent columns cannot tilt them.")]
    return Scene.still(Frame(panels, caption, lines), layout=ABREAST, notes=notes)


def bells(model: GaussianNB) -> tuple[Floats, Floats]:
    """The means and the standard deviations, each (classes, columns)."""
    factors = [factor for factor in model.factors_ if isinstance(factor, Bell)]
    return np.column_stack([bell.mean for bell in factors]), np.column_stack([bell.sd for bell in factors])


def generated(model: GaussianNB, count: int) -> list[Floats]:
    """New rows of each class, as many as its prior gives it. Each column is drawn without regard to the other."""
    rng, sizes = np.random.default_rng(0), np.round(count * np.exp(model.class_log_prior_)).astype(int)
    return [rng.normal(mean, sd, (size, len(mean))) for mean, sd, size in zip(*bells(model), sizes, strict=True)]


def _fits(problem: Problem) -> tuple[GaussianNB, LogisticRegression, Scaler]:
    """Logistic regression sees standardised columns, so that its penalty does not depend on the units."""
    scaler = Scaler.fit(problem.X)
    return GaussianNB().fit(problem.X, problem.y), LogisticRegression().fit(scaler.apply(problem.X), problem.y), scaler


def _grid(plot: DataPlot) -> Floats:
    return np.column_stack([side.ravel() for side in np.meshgrid(plot.xs, plot.ys)])


def _classes_plot(problem: Problem, model: GaussianNB, generate: bool) -> Plot:
    plot = DataPlot(problem, _("Generative: naive Bayes learns P(x, y)"))
    p = model.predict_proba(_grid(plot))[:, 1].reshape(len(plot.ys), -1)
    for k, (mean, sd) in enumerate(zip(*bells(model), strict=True)):
        reach = np.array([[1], [2]])
        x, y = mean[0] + reach * sd[0] * np.cos(_TURN), mean[1] + reach * sd[1] * np.sin(_TURN)
        plot.lines(x, y, class_color(k), width=2.5)
    plot.contour(plot.xs, plot.ys, p, [0.5], INK, width=2.5)
    plot.points(opacity=0.15 if generate else 0.7)
    if generate:
        for k, rows in enumerate(generated(model, min(len(problem.y), _MOST_GENERATED))):
            plot.markers(rows[:, 0], rows[:, 1], class_color(k), symbol=class_symbol(k) + "-open", size=7, under=True)
        plot.markers([], [], INK, _("generated rows"), symbol="circle-open", under=True)
    return plot


def _border_plot(problem: Problem, model: LogisticRegression, scaler: Scaler) -> Plot:
    plot = DataPlot(problem, _("Discriminative: logistic regression learns P(y | x)"))
    shares = model.predict_proba(scaler.apply(_grid(plot))).reshape(len(plot.ys), len(plot.xs), -1)
    plot.shade_classes(shares)
    plot.contour(plot.xs, plot.ys, shares[..., 1], [0.5], INK, width=2.5)
    plot.points(problem.y, opacity=0.7)  # the other picture has the legend
    return plot


def code(problem: Problem, settings: Settings) -> str:
    asked = "X_test, y_test" if len(problem.y_test) else "X, y"
    return f"""
        from sklearn.linear_model import LogisticRegression
        from sklearn.naive_bayes import GaussianNB
        from sklearn.pipeline import make_pipeline
        from sklearn.preprocessing import StandardScaler

        models = {{"bayes": GaussianNB(), "logistic": LogisticRegression(solver="newton-cholesky", tol=1e-10)}}
        fitted = {{name: make_pipeline(StandardScaler(), model).fit(X, y) for name, model in models.items()}}
        result = {{name: model.score({asked}) for name, model in fitted.items()}}
        print(result)  # accuracy
    """


VIEW = View(
    id="generative",
    title=N_("Generative or discriminative"),
    question=N_("Why is naive Bayes called generative, and logistic regression discriminative?"),
    needs=Needs(task="classification", two_classes=True, holdout=True, max_rows=10_000),
    default_data=_PENGUINS,
    controls=(Switch("generate", N_("Generate new rows from naive Bayes"), False),),
    tries=(
        Try(
            N_("Generate new penguins"),
            N_("The generated rows have each class's centre and spread, but not the tilt of the real ones."),
            {"generate": True},
            data=_PENGUINS,
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "A **generative** model learns the joint distribution $P(x, y) = P(y)\\,P(x|y)$: what each class looks like. "
        "It classifies by Bayes' rule, and it can generate new rows. A **discriminative** model learns only $P(y|x)$, "
        "or only the border.\n\n"
        "Naive Bayes takes the columns as independent within a class, so its rings cannot tilt with the data. Its "
        "border can be good all the same. Strong assumptions let it learn from few rows. Logistic regression assumes "
        "less, and usually does at least as well once there are many."
    ),
)
