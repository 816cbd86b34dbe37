"""From the exponential loss to α and the new weights (Li Hang, section 8.3)."""

from dataclasses import replace

from byhand.i18n import N_, _
from byhand.lab import Count, DataChoice, Number, Problem, Scene, Settings, View
from byhand.lab.derivation import Line, derivation
from byhand.lab.script import joined, table_source

from ...trees.common.needs import every_column
from .derived import Derived
from .exponential import LARGEST_TRIAL, TRIAL, Exponential
from .fit import code as boosting_script
from .rounds import working_of

_MOST_ROUNDS = 10
_TEXTBOOK = {
    "n_estimators": _MOST_ROUNDS,
    "criterion": "error",
    "weights": "reweight",
    "learning_rate": 1.0,
    "say": "half",
}
_WITHOUT_A_MINIMUM = 7  # the lines that hold for a stump with no mistake

# Each line's id names what it shows, in `Derived`.
LINES = (
    (
        "loss",
        r"L = \sum_i \exp({-y_i f(x_i)})",
        N_(
            "AdaBoost lowers the exponential loss. The classes are y = ±1, and f is the weighted vote of the earlier "
            "rounds."
        ),
    ),
    (
        "addition",
        r"L' = \sum_i \exp({-y_i f(x_i)}) \allowbreak \exp({-\alpha y_i G(x_i)})",
        N_(
            "Keep f fixed, and add one classifier G = ±1 with the weight α to it in {loss}. This is forward stagewise "
            "fitting."
        ),
    ),
    (
        "weights",
        r"w_i = \frac{\exp({-y_i f(x_i)})}{L}, \quad \allowbreak "
        r"Z = \frac{L'}{L} = \sum_i w_i \exp({-\alpha y_i G(x_i)})",
        N_("Divide {addition} by {loss}. The first factor has no α or G in it: call it the row's weight."),
    ),
    (
        "error",
        r"e = \sum_{G(x_i) \ne y_i} w_i",
        N_(
            "Name the weight of the rows that G gets wrong. By {weights} all weights sum to 1, so the others have 1 − "
            "e."
        ),
    ),
    (
        "factor",
        r"Z = (1 - e) \exp({-\alpha}) + e \exp(\alpha)",
        N_("In {weights}, y G is +1 for a right row and −1 for a wrong one. Add up each kind, with {error}."),
    ),
    (
        "stump",
        r"Z = \exp({-\alpha}) \allowbreak + e \left(\exp(\alpha) - \exp({-\alpha})\right)",
        N_("Regroup {factor}. For any α > 0 the bracket is positive, so the best G has the least weighted error."),
    ),
    (
        "slope",
        r"\frac{dZ}{d\alpha} = e \exp(\alpha) - (1 - e) \exp({-\alpha})",
        N_("Differentiate {factor}. Z is convex in α, so it is least where this is 0."),
    ),
    (
        "balance",
        r"\exp(2\alpha) = \frac{1 - e}{e}",
        N_("Set {slope} to 0, and multiply by exp(α) / e."),
    ),
    (
        "alpha",
        r"\alpha = \frac12 \ln \frac{1 - e}{e}",
        N_("Take the logarithm of {balance}. This is the weight of the classifier."),
    ),
    (
        "least",
        r"Z = 2 \sqrt{e (1 - e)}",
        N_("Put {alpha} into {factor}. Z is below 1 whenever e is below ½."),
    ),
    (
        "update",
        r"w_i' = \frac{w_i \exp({-\alpha y_i G(x_i)})}{Z}",
        N_(
            "The next round's weights are {weights} for the new sum: each row's term of {addition}, divided by L′ = L "
            "Z."
        ),
    ),
    (
        "halves",
        r"w_i' = \frac{w_i}{2e} \quad (G \ne y), \quad \allowbreak w_i' = \frac{w_i}{2(1 - e)} \quad (G = y)",
        N_("Put {alpha} and {least} into {update}. By {error}, the wrong rows now weigh ½ in all."),
    ),
    (
        "bound",
        r"\frac1n \sum_i 1\left[y_i f_m(x_i) \le 0\right] \allowbreak \le \frac{L'}{n} = \prod_{t \le m} Z_t",
        N_(
            "A mistake costs at least 1 in {loss}. The loss starts at n, and by {weights} each round multiplies it by "
            "its Z."
        ),
    ),
)


def exponential_of(problem: Problem, settings: Settings) -> Exponential:
    working = working_of(problem, Settings(settings | _TEXTBOOK))
    return Exponential(working, min(settings.round, len(working.fitted.rounds)), settings.alpha)


def scene(problem: Problem, settings: Settings) -> Scene:
    of = exponential_of(problem, settings)
    shown, notes = Derived(of), []
    lines = [Line(name, formula, reason, getattr(shown, name)) for name, formula, reason in LINES]
    if of.m < settings.round:
        notes.append(_("Boosting stops at round {m}, so that is the one shown.", m=of.m))
    if not of.e:
        lines = lines[:_WITHOUT_A_MINIMUM]
        notes.append(_("One stump parts these classes. The later lines need data on which it makes a mistake."))
    return derivation(lines, notes=notes)


def code(problem: Problem, settings: Settings) -> str:
    of = exponential_of(problem, settings)
    printing = f"""
        sign = lambda classes: np.where(classes == model.classes_[1], 1, -1)
        G = [sign(stump.predict({table_source(problem)})) for stump in model.estimators_]
        f = sum(alpha * votes for alpha, votes in zip(result[:-1], G))
        losses = np.exp(-sign(y) * f)
        print("exponential loss before the round:", losses.sum())
        print("weighted error:", losses[G[-1] != sign(y)].sum() / losses.sum())
    """
    return joined(boosting_script(problem, Settings(settings | _TEXTBOOK | {"n_estimators": of.m})), printing)


VIEW = View(
    id="derivation",
    title=N_("Derivation"),
    question=N_("Where do AdaBoost's α and its new weights come from?"),
    needs=replace(every_column("classification", max_rows=2000), two_classes=True),
    default_data=DataChoice("lihang-adaboost"),
    controls=(
        Number(TRIAL, N_("Trial α"), 0.3, 0, LARGEST_TRIAL),
        Count("round", N_("Round to derive"), 2, 1, _MOST_ROUNDS),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "From the **exponential loss**. AdaBoost is **forward stagewise additive modelling**: it keeps the vote so "
        "far, and adds the one classifier and weight that lower $\\sum \\exp(-y f)$ most. Each row's share of the loss "
        "so far acts as its weight, so the best classifier has the least weighted error $e$.\n\n"
        "Adding it multiplies the loss by $Z = (1 - e)\\exp(-\\alpha) + e \\exp(\\alpha)$, which is least at $\\alpha "
        "= \\frac12 \\ln\\frac{1 - e}{e}$. The new weights are just the shares of the new loss. That loss is never "
        "below the number of mistakes, which gives the bound on the training error."
    ),
)
