"""ID3, C4.5 and CART on one table."""

from dataclasses import replace

from byhand.figures.trees import BRANCH
from byhand.i18n import N_
from byhand.lab import Choice, Count, DataChoice, Lab, Needs, Problem, Settings, Switch, Try
from byhand.lab.script import arguments
from byhand.lab.undivided import undivided

from .family import TITLES, parameters_of
from .frames import SCENES

_CLASSES = {"id3": "ID3Classifier", "c45": "C45Classifier", "cart": "DecisionTreeClassifier"}
_BRANCHES = {
    "id3": N_("Opened branch of ID3 (node number)"),
    "c45": N_("Opened branch of C4.5 (node number)"),
    "cart": N_("Opened branch of CART (node number)"),
}


def code(problem: Problem, settings: Settings) -> str:
    lines = [f"from byhand.engine.trees import Coded, {', '.join(sorted(_CLASSES.values()))}", ""]
    lines += [f"table = {'Coded(X, levels)' if any(problem.levels) else 'X'}", "models = {"]
    for id in TITLES if settings.mode == "compare" else [settings.family]:
        parameters = parameters_of(settings, id)
        lines.append(f"    {TITLES[id]!r}: {_CLASSES[id]}({arguments(parameters, *parameters)}).fit(table, y),")
    lines += [
        "}",
        "# The columns that each tree splits on, level by level",
        "result = {name: [features[j] for j in model.tree_.feature if j >= 0] for name, model in models.items()}",
        "print(result)",
    ]
    return "\n".join(lines)


LAB = undivided(
    id="families",
    order=3,
    title=N_("Families"),
    question=N_("ID3, C4.5 and CART get the same table. Why do they grow different trees?"),
    needs=Needs(task="classification", features=None, text="codes", keep_missing=True, max_rows=1000),
    default_data=DataChoice("watermelon"),
    controls=(
        Choice(
            "mode",
            N_("What to look at"),
            "compare",
            {
                "compare": N_("All three side by side"),
                "one": N_("One tree, worked in full"),
                "rules": N_("If-then rules"),
            },
        ),
        Choice("family", N_("Tree family"), "id3", TITLES, when={"mode": ("one", "rules")}),
        Switch(
            "average_gain",
            N_("C4.5: at least average gain"),
            True,
            help=N_("Only columns whose information gain is at least the average compete on gain ratio."),
        ),
        Count("max_depth", N_("Greatest depth"), 6, 1, 30),
        Count(
            "min_cases",
            N_("Fewest rows in a branch"),
            1,
            1,
            50,
            advanced=True,
            help=N_("A split needs two branches with at least this many rows."),
        ),
        *(replace(BRANCH, name=f"branch_{id}", label=label) for id, label in _BRANCHES.items()),
    ),
    tries=(
        Try(
            N_("Add an ID column"),
            N_("ID3 takes the ID, with a gain of 0.998 and 17 leaves. C4.5 starts with texture: 0.263 against 0.244."),
            data=DataChoice("watermelon-id"),
            step=1,
        ),
        Try(
            N_("Li Hang's loan table"),
            N_("The gains are 0.083, 0.324, 0.420 and 0.363. All three families ask about the house, then the job."),
            data=DataChoice("loan"),
        ),
        Try(
            N_("Quinlan's tennis"),
            N_("Outlook gains 0.247. ID3 and C4.5 give it three branches at once, and CART only two."),
            data=DataChoice("play-tennis"),
        ),
        Try(
            N_("C4.5 with blank cells"),
            N_("Texture is known for 15 of 17 melons. The other two go down all branches, as 7/15, 5/15 and 3/15."),
            {"mode": "one", "family": "c45"},
            data=DataChoice("watermelon-missing"),
            step=1,
        ),
        Try(
            N_("C4.5 with numbers"),
            N_("Sugar is cut at 0.126. Its gain is below texture's, but with two branches its ratio is higher."),
            {"mode": "one", "family": "c45"},
            data=DataChoice("watermelon-measured"),
            step=1,
        ),
    ),
    scene=lambda problem, settings: SCENES[settings.mode](problem, settings),
    code=code,
    explanation=N_(
        "All three grow greedily. They differ in how they score a column and how they branch.\n\n"
        "**ID3** gives each value a branch and takes the highest **information gain**. That favours columns with many "
        "values: an ID makes every leaf pure and predicts nothing.\n\n"
        "**C4.5** divides the gain by the **split information**, the entropy of the branch sizes. This **gain ratio** "
        "favours lopsided splits instead, so only columns of at least average gain compete. In a node of very few "
        "rows an ID can still win. Numbers get a threshold, and a row with a blank goes down every branch with a "
        "fractional weight.\n\n"
        "**CART** always branches in two, on a threshold or a subset of values, and takes the lowest weighted **Gini "
        "index**. It may use a column again further down.\n\n"
        "Each path from root to leaf is one if-then rule."
    ),
    derivation=N_(
        "A column $A$ parts $D$ into $D_1, \\dots, D_V$. Then\n\n"
        "$$H(D \\mid A) = \\sum_v \\frac{|D_v|}{|D|} H(D_v), \\qquad g(D, A) = H(D) - H(D \\mid A),$$\n\n"
        "$$\\mathrm{IV}(A) = -\\sum_v \\frac{|D_v|}{|D|} \\log_2 \\frac{|D_v|}{|D|}, \\qquad "
        "\\mathrm{Gini}(D, A) = \\sum_v \\frac{|D_v|}{|D|} \\mathrm{Gini}(D_v).$$\n\n"
        "An ID has $H(D \\mid A) = 0$, the best possible, but also $\\mathrm{IV} = \\log_2 |D|$, the largest possible."
        "\n\nWith blanks, C4.5 takes the gain on the known rows $\\tilde{D}$, scales it by their share $\\rho$, and "
        "counts the blanks as one more branch in $\\mathrm{IV}$. ID3 here takes a blank as one more value."
    ),
    symbols={
        "A": N_("the column that is split on"),
        "H": N_("entropy, in bits"),
        "g(D, A)": N_("the information gain of column A on the rows D"),
        "\\mathrm{IV}": N_("split information, or intrinsic value: the entropy of the branch sizes"),
        "\\tilde{D}, \\rho": N_("the rows in which the column is known, and their share of the weight"),
        "N_t, N_{tk}": N_("the rows in leaf t, and those of class k among them"),
    },
    related=("trees/split", "trees/prune", "losses/mutual-information"),
    paper=Try("", "", {"mode": "one"}, data=DataChoice("paper-table")),
)
