"""The gradient, derived from the likelihood, at a trial w and b."""

from dataclasses import replace

from byhand.i18n import N_
from byhand.lab import SCALE, DataChoice, Problem, Scene, Settings, View, probe_control
from byhand.lab.derivation import Line, derivation
from byhand.lab.script import literal

from ..common import scale_notes
from .controls import LEARNING_RATE, ONE_COLUMN, START
from .likelihood_frames import Shown, trial_at


def scene(problem: Problem, settings: Settings) -> Scene:
    shown = Shown(problem, trial_at(problem, settings), settings)
    lines = [
        Line(
            "p",
            r"p = \frac{1}{1 + e^{-s}}, \quad s = w^\top x + b",
            N_("The model: the sigmoid of the score is the probability that y = 1."),
            shown.model,
        ),
        Line(
            "one",
            r"P(y \mid x) = p^y\, (1 - p)^{1 - y}",
            N_("This is the p of {p} where y = 1, and 1 − p where y = 0."),
            shown.bernoulli,
        ),
        Line(
            "L",
            r"L = \prod_i p_i^{y_i} (1 - p_i)^{1 - y_i}",
            N_("The likelihood: the rows are independent, so multiply {one} over them."),
            shown.likelihood,
        ),
        Line(
            "J",
            r"J = -\tfrac1n \ln L = \tfrac1n \sum_i \ell_i, \allowbreak \quad \ell = -y \ln p - (1 - y) \ln(1 - p)",
            N_("The log loss, or cross-entropy. The largest {L} is the smallest J."),
            shown.loss,
        ),
        Line(
            "dp",
            r"\frac{\partial \ell}{\partial p} = -\frac{y}{p} + \frac{1 - y}{1 - p} = \frac{p - y}{p\,(1 - p)}",
            N_("Differentiate the ℓ of {J}, and use a common denominator."),
            shown.by_p,
        ),
        Line(
            "ds",
            r"\frac{\partial p}{\partial s} = \frac{e^{-s}}{(1 + e^{-s})^2} = p\,(1 - p)",
            N_("Differentiate the sigmoid of {p}."),
            shown.sigmoid,
        ),
        Line(
            "chain",
            r"\frac{\partial \ell}{\partial s} = \frac{\partial \ell}{\partial p}\, "
            r"\frac{\partial p}{\partial s} = p - y",
            N_("The chain rule: multiply {dp} by {ds}, and p(1 − p) cancels."),
            shown.chain,
        ),
        Line(
            "row",
            r"\frac{\partial \ell}{\partial w} = (p - y)\, x, \quad \frac{\partial \ell}{\partial b} = p - y",
            N_("Multiply {chain} by the slopes of s in {p}: x along w, and 1 along b."),
            shown.one_row,
        ),
        Line(
            "gradient",
            r"\nabla_w J = \tfrac1n \sum_i (p_i - y_i)\, x_i, "
            r"\allowbreak \quad \partial_b J = \tfrac1n \sum_i (p_i - y_i)",
            N_("The gradient: by {J}, the mean of {row} over the rows."),
            shown.gradient,
        ),
        Line(
            "update",
            r"w \leftarrow w - \eta\, \nabla_w J, \quad b \leftarrow b - \eta\, \partial_b J",
            N_("Setting {gradient} to 0 has no closed-form solution, so step against it: gradient descent."),
            shown.update,
        ),
        Line(
            "hessian",
            r"H = \tfrac1n \sum_i p_i (1 - p_i)\, x_i x_i^\top \succeq 0",
            N_(
                "Differentiate {gradient} using {ds}, with a 1 added to x for b. Any vᵀHv is a sum of squares, so J is "
                "convex."
            ),
            shown.convex,
        ),
    ]
    return derivation(lines, notes=scale_notes(problem))


def code(problem: Problem, settings: Settings) -> str:
    trial = Shown(problem, trial_at(problem, settings), settings)
    return f"""
        w, b = {literal(trial.theta)}
        s = w * X[:, 0] + b
        p = 1 / (1 + np.exp(-s))
        print("score and probability of the worked row:", s[{trial.row}], p[{trial.row}])
        gradient = np.array([np.mean((p - y) * X[:, 0]), np.mean(p - y)])
        result = {{"J": -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p)), "gradient": gradient}}
        print(result, "after one step:", [w, b] - {literal(settings.learning_rate)} * gradient)
    """


VIEW = View(
    id="likelihood",
    title=N_("Derive the gradient"),
    question=N_("How does maximum likelihood lead to the log loss, and to the gradient (p − y) x?"),
    needs=ONE_COLUMN,
    default_data=DataChoice("exam", n=20),
    controls=(replace(START, label=N_("Trial (w, b)")), LEARNING_RATE, SCALE, probe_control()),
    scene=scene,
    code=code,
    explanation=N_(
        "Multiply the probabilities that the model gives to the true classes, and take $-\\ln$: that is the **log "
        "loss**. So minimising it is **maximum likelihood**.\n\n"
        "Then use the **chain rule**, from the loss to $p$, to the score, to $w$. The sigmoid's slope $p(1 - p)$ "
        "cancels the denominator of the loss's slope, and what is left is the error times the input, $(p - y)\\, "
        "x$. Every line holds at any $w$ and $b$, so the numbers use a trial pair that you can set. An L2 penalty "
        "would add a multiple of $w$."
    ),
)
