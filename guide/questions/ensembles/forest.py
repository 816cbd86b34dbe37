"""Random forests."""

from byhand.i18n import N_

from ...question import Question, Sight

_MOONS = "data=moons&n=140&noise=0.3"

QUESTIONS = (
    Question(
        id="forest-randomness",
        asks=N_("What are a random forest's two kinds of randomness?"),
        answer=N_(
            "Random rows and random features. Each tree is grown on a bootstrap sample: as many rows as the data has, "
            "drawn with replacement. And each split may choose only among a fresh random subset of the features, "
            "usually the square root of their number for classification. The subset is drawn at every split, not once "
            "for a tree. With random rows alone, it is bagging."
        ),
        follow_up=N_("Why do they help?"),
        follow_up_answer=N_(
            "They make the trees' errors less correlated, and averaging removes only the part that is not shared. The "
            "mean of $T$ trees has variance $\\rho\\sigma^2 + (1 - \\rho)\\sigma^2/T$. More trees shrink the second "
            "term, and randomness lowers $\\rho$ in the first. Each tree gets a little worse, but the forest usually "
            "gets better."
        ),
        see=(
            Sight(
                f"/ensembles?lab=forest&mode=bootstrap&{_MOONS}&step=50",
                N_(
                    "Each tree draws its own rows, and cuts the plane differently. Their average is smoother than any "
                    "of them."
                ),
            ),
            Sight(
                "/ensembles?lab=forest&mode=importance&data=wine&step=1",
                N_("Within one tree, each split is offered a different 3 of the 13 columns."),
            ),
            Sight(
                "/ensembles?lab=forest&mode=correlation&data=wine&max_features=one",
                N_("With fewer columns on offer, the trees' errors are less correlated, though each tree is worse."),
            ),
        ),
        words=N_(
            "random forest, RF, bootstrap, row sampling, feature sampling, max_features, mtry, decorrelate, diversity"
        ),
    ),
    Question(
        id="out-of-bag",
        asks=N_("What is out-of-bag error?"),
        answer=N_(
            "It is an estimate of test error that a forest gets without holding any data out. A bootstrap sample "
            "misses each row with probability $(1 - 1/n)^n$, about 36.8% for large n. So predict each training row "
            "using only the trees that never drew it, and average the errors over the rows. No tree is judged on a row "
            "that it saw, so it works much like cross-validation."
        ),
        follow_up=N_("When does it mislead?"),
        follow_up_answer=N_(
            "With few trees it is pessimistic, since only about a third of them vote on each row. It is optimistic "
            "when rows are not independent, as with time series or several rows for one customer. And once it has been "
            "used to tune the forest, it is no longer a fair test."
        ),
        see=(
            Sight(
                f"/ensembles?lab=forest&mode=bootstrap&{_MOONS}&step=50",
                N_(
                    "The rings are the rows that tree 50 never drew, about a third. The out-of-bag curve ends close to "
                    "the held-out one."
                ),
            ),
        ),
        words=N_("OOB, out of bag, oob_score, bootstrap, 0.632, 36.8%, 1/e"),
    ),
    Question(
        id="more-trees",
        asks=N_("Are more trees always better in a random forest?"),
        answer=N_(
            "Only up to a point: they do not cause overfitting, but they stop helping. The trees are drawn "
            "independently, so their average converges, and the error levels off. More trees remove only the variance "
            "that comes from the random draws. They do nothing for bias, or for errors that all trees share, while "
            "time and memory keep growing. Add trees until the out-of-bag error is flat."
        ),
        follow_up=N_("Is the same true of boosting?"),
        follow_up_answer=N_(
            "No. Each boosted tree fits what the others left wrong, so every round adds capacity, and too many can "
            "overfit. Boosting needs early stopping. A forest can overfit too, but through deep trees on noisy data, "
            "not through their number."
        ),
        see=(
            Sight(
                f"/ensembles?lab=forest&mode=bootstrap&{_MOONS}&n_estimators=200&step=200",
                N_(
                    "The out-of-bag error falls over the first few dozen trees. After that it only wobbles, and does "
                    "not climb."
                ),
            ),
        ),
        words=N_("n_estimators, number of trees, convergence, random forest overfitting"),
    ),
    Question(
        id="shallow-forest",
        asks=N_("Why does a forest of shallow trees underfit?"),
        answer=N_(
            "Because averaging lowers variance, not bias. All the trees are grown the same way on the same target, so "
            "the forest has the same bias as one of them. A shallow tree is too simple, and none corrects another. An "
            "average of stumps, for example, is a sum of one-feature effects, so it can never capture an interaction. "
            "That is why forests use deep trees."
        ),
        follow_up=N_("Then why does boosting work with shallow trees?"),
        follow_up_answer=N_(
            "Because its trees are not fitted independently. Each one fits the errors of those before it, so the bias "
            "falls round by round. Depth still limits the interactions, though: boosted stumps are additive too, and "
            "cannot learn XOR either."
        ),
        see=(
            Sight(
                "/ensembles?lab=forest&mode=bootstrap&data=xor&max_depth=1&step=50",
                N_("Fifty stumps on XOR: their average is blank, and its error is no better than a guess."),
            ),
            Sight(
                "/ensembles?lab=forest&mode=bootstrap&data=xor&max_depth=none&step=50",
                N_("With no limit on depth, as many trees find the four quarters, and the error falls below 0.05."),
            ),
        ),
        words=N_("max_depth, tree depth, stump, underfitting, bias, deep trees"),
    ),
    Question(
        id="forest-strengths",
        asks=N_("What are a random forest's strengths and weaknesses?"),
        answer=N_(
            "It is accurate on tables with little tuning. It finds non-linear effects and interactions, needs no "
            "scaling, trains in parallel, and gives an out-of-bag error and feature importances for free. On the other "
            "side, it is large, slower to predict and harder to explain than one tree. It cannot extrapolate, and "
            "well-tuned boosting is often a little more accurate."
        ),
        table=N_(
            "| | One tree | Random forest |\n"
            "|---|---|---|\n"
            "| Variance | high | much lower |\n"
            "| Tuning | needs pruning | defaults often do |\n"
            "| Explaining it | read the rules | only indirectly, as by importances |\n"
            "| Size and speed | small and quick | grows with the number of trees |\n"
            "| Estimating test error | needs held-out rows | out of bag |\n"
            "| Beyond the data | flat | flat |"
        ),
        follow_up=N_("Can its feature importances be trusted?"),
        follow_up_answer=N_(
            "Only roughly. The usual importance is the fall in impurity on the training rows. It favours features with "
            "many distinct values, even pure noise, and correlated features share the credit. Permutation importance "
            "on held-out rows is safer. Neither shows that a feature causes anything."
        ),
        see=(
            Sight(
                "/ensembles?lab=forest&mode=correlation&data=wine&max_features=sqrt",
                N_("With no tuning and no scaling, the forest's error is about a quarter of one tree's."),
            ),
            Sight(
                "/ensembles?lab=forest&mode=bootstrap&data=line&n=60&beyond=1&step=50",
                N_("The points follow a rising line, but beyond them the forest stays flat."),
            ),
        ),
        words=N_(
            "pros and cons, advantages, disadvantages, random forest, feature importance, extrapolation, "
            "interpretability"
        ),
    ),
)
