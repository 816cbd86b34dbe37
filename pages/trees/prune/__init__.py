"""How large should a tree be? Limits on growth, and four ways to prune."""

from dataclasses import replace

from byhand.figures.trees import BRANCH
from byhand.i18n import N_
from byhand.lab import Choice, Count, DataChoice, Lab, Needs, Number, Problem, Scene, Settings, Try
from byhand.lab.undivided import undivided

from ..cart import CRITERION
from . import limits, textbook, weakest

CART_MODES = ("limits", "ccp")
MODES = {
    "limits": N_("Limit the growth"),
    "ccp": N_("Cut the weakest link"),
    "penalty": N_("Li Hang: a price for each leaf"),
    "pre": N_("Zhou: pre-pruning"),
    "post": N_("Zhou: post-pruning"),
}
_SCENES = {"limits": limits.scene, "ccp": weakest.scene}
_SCRIPTS = {"limits": limits.code, "ccp": weakest.code}
# Navel ties with colour at the root, and the first column wins.
_ZHOU = DataChoice("watermelon", columns=("navel", "colour", "root", "sound", "texture", "touch"))


def needs(settings: Settings) -> Needs:
    cart = settings.mode in CART_MODES
    return Needs(
        task="either" if cart else "classification",
        features=None,
        text="codes",
        keep_missing=True,
        holdout=settings.mode != "penalty",
        max_rows=1500 if cart else 1000,
    )


def example(settings: Settings) -> DataChoice:
    if settings.mode in CART_MODES:
        return DataChoice("moons", n=300, noise=0.35)
    return DataChoice("watermelon") if settings.mode == "penalty" else _ZHOU


def scene(problem: Problem, settings: Settings) -> Scene:
    return _SCENES.get(settings.mode, textbook.scene)(problem, settings)


def code(problem: Problem, settings: Settings) -> str:
    return _SCRIPTS.get(settings.mode, textbook.code)(problem, settings)


LAB = undivided(
    id="prune",
    order=5,
    title=N_("Prune"),
    question=N_("A full tree learns the noise. How much of it should we keep?"),
    needs=needs,
    default_data=example,
    controls=(
        Choice("mode", N_("Way to keep it small"), "limits", MODES),
        Choice("limit", N_("Which limit"), "max_depth", limits.LABELS, when={"mode": "limits"}),
        *limits.CONTROLS,
        Count("folds", N_("Cross-validation folds"), 5, 2, 10, when={"mode": "ccp"}),
        replace(CRITERION, when={"mode": CART_MODES, "task": "classification"}, advanced=True),
        Choice(
            "family", N_("Tree family"), "id3", {"id3": "ID3", "c45": "C4.5"}, when={"mode": ("penalty", "pre", "post")}
        ),
        Number("alpha", N_("α, the price of a leaf"), 2.5, 0, 20, 0.1, when={"mode": "penalty"}),
        BRANCH,
    ),
    tries=(
        Try(
            N_("Let it overfit"),
            N_("At full depth the training error is 0, but the held-out error is higher than at depth 2."),
            {"max_depth": 20},
        ),
        Try(
            N_("Let cross-validation choose"),
            N_("Cross-validation keeps under half of the leaves, and the held-out error falls."),
            {"mode": "ccp"},
        ),
        Try(
            N_("Zhou's pre-pruning"),
            N_("Splitting on navel lifts validation accuracy from 42.9% to 71.4%. No further split helps."),
            {"mode": "pre"},
        ),
        Try(
            N_("Zhou's post-pruning"),
            N_("Two cuts lift validation accuracy from 42.9% to 71.4%, and more leaves stay than with pre-pruning."),
            {"mode": "post"},
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "A tree grown until it is pure has no training error. On noisy data it **overfits**: its last splits fit the "
        "noise.\n\n"
        "**Pre-pruning** stops growth early, by a limit or when a split does not help on a **validation set**. It is "
        "quick, but can stop just before a good split.\n\n"
        "**Post-pruning** grows the whole tree and cuts it back. **Cost-complexity pruning** charges $\\alpha$ for "
        "each leaf. As $\\alpha$ rises, the **weakest link** goes first: the branch that saves the least impurity for "
        "each extra leaf. **Cross-validation** on the training rows then picks one of these trees.\n\n"
        "Li Hang fixes $\\alpha$ and merges sibling leaves unless the cost would rise. Zhou cuts a branch if "
        "validation accuracy improves. Rows that guide the pruning no longer give a fair test of it."
    ),
    derivation=N_(
        "The cost of a tree is $R(T) + \\alpha |T|$. A node $t$ costs $R(t) + \\alpha$ as a leaf, and "
        "$R(T_t) + \\alpha |T_t|$ with its branch $T_t$. The two are equal at\n\n"
        "$$\\alpha = g(t) = \\frac{R(t) - R(T_t)}{|T_t| - 1},$$\n\n"
        "and above that the leaf is cheaper. Cutting the node of least $g$, again and again, gives nested trees "
        "$T_0 \\supset T_1 \\supset \\cdots$, and $T_k$ is best for $\\alpha_k \\le \\alpha < \\alpha_{k+1}$. Each "
        "fold's own tree is pruned at $\\sqrt{\\alpha_k \\alpha_{k+1}}$ to score $T_k$.\n\n"
        "Li Hang's $\\sum_t N_t H_t + \\alpha |T|$ is $N$ times this cost with entropy, so its $\\alpha$ is $N$ times "
        "larger."
    ),
    symbols={
        "\\alpha": N_("the price of one leaf"),
        "|T|, T_t": N_("the number of leaves, and the branch below node t"),
        "R": N_("the leaves' impurity, weighted by their share of all rows"),
        "I(t), H_t": N_("the impurity of node t, and its entropy in bits"),
        "N_t, N": N_("the training rows in node t, and in the whole tree"),
        "g(t)": N_("the α at which node t is worth cutting"),
    },
    related=("trees/grow", "trees/families", "ensembles/bias-variance"),
    paper=Try("", "", {"mode": "ccp"}, data=DataChoice("paper-points", n=10, noise=0.5)),
)
