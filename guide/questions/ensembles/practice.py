"""XGBoost in practice: overfitting, missing values and speed."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="xgboost-overfitting",
        asks=N_("How does XGBoost avoid overfitting?"),
        answer=N_(
            "In four ways. It keeps each tree simple, by the depth, the least Hessian sum in a leaf, and the penalties "
            "gamma and lambda. It takes small steps, by **shrinkage**. It adds randomness, by sampling rows and "
            "columns. And it **stops early**, when the validation loss no longer falls. It can still overfit: most of "
            "these are off or mild by default."
        ),
        table=N_(
            "| Means | Parameter | Against overfitting |\n"
            "|---|---|---|\n"
            "| Simpler trees | `max_depth` | lower |\n"
            "| Larger leaves | `min_child_weight` | raise |\n"
            "| Penalties | `gamma`, `reg_lambda`, `reg_alpha` | raise |\n"
            "| Shrinkage | `learning_rate` | lower, with more rounds |\n"
            "| Sampling | `subsample`, `colsample_bytree` | lower |\n"
            "| Early stopping | `early_stopping_rounds` | set, with a validation set |"
        ),
        follow_up=N_("What does min_child_weight measure?"),
        follow_up_answer=N_(
            "The sum of the Hessians in a leaf. For the squared error that is its number of rows. For the log loss "
            "each row counts $p(1 - p)$, at most a quarter, and almost nothing once the model is sure of it. So it "
            "forbids leaves with too few rows that the model is still unsure of."
        ),
        see=(
            Sight(
                "/ensembles?lab=xgboost&mode=rounds&data=moons&noise=0.3&n_estimators=100&max_depth=6&step=100",
                N_("Unchecked, deep trees drive the training loss down while the held-out loss climbs to 0.55."),
            ),
            Sight(
                "/ensembles?lab=xgboost&mode=rounds&data=moons&noise=0.3&n_estimators=100&max_depth=6&gamma=2&step=100",
                N_("With γ = 2, splits soon stop paying, and the held-out loss stays at 0.36."),
            ),
            Sight(
                "/ensembles?lab=xgboost&mode=rounds&data=moons&noise=0.3&n_estimators=200&max_depth=4&early_stopping_rounds=15&step=15",
                N_("Early stopping keeps round 15, where the held-out loss was lowest."),
            ),
        ),
        words=N_("regularisation, early stopping, tuning, hyperparameters, max_depth, min_child_weight, subsample"),
    ),
    Question(
        id="boosting-shrinkage",
        asks=N_("What is shrinkage in boosting, and why does it help?"),
        answer=N_(
            "Each new tree is multiplied by a **learning rate** below 1 before it is added. It then corrects only part "
            "of the error, and leaves the rest to later trees. No single tree's noise counts for much, so the sum "
            "usually generalises better. The price is more rounds."
        ),
        follow_up=N_("How do you choose the learning rate and the number of rounds?"),
        follow_up_answer=N_(
            "They trade off: half the rate needs about twice the rounds. Fix a rate as small as your time allows, "
            "often between 0.01 and 0.1, and let early stopping on a validation set choose the rounds. A small rate "
            "delays overfitting, but does not prevent it."
        ),
        see=(
            Sight(
                "/ensembles?lab=xgboost&mode=rounds&data=moons&noise=0.3&n_estimators=60&max_depth=4&learning_rate=1&step=60",
                N_("With η = 1 the held-out loss turns upwards within a few rounds, and ends at 0.63."),
            ),
            Sight(
                "/ensembles?lab=xgboost&mode=rounds&data=moons&noise=0.3&n_estimators=60&max_depth=4&learning_rate=0.1&step=60",
                N_("With η = 0.1 it falls slowly, and ends at 0.36."),
            ),
        ),
        words=N_("learning rate, eta, step size, n_estimators, XGBoost, GBDT"),
    ),
    Question(
        id="xgboost-column-sampling",
        asks=N_("Why does XGBoost sample columns?"),
        answer=N_(
            "For the reason that a random forest does. Each tree, level or node may use only a random share of the "
            "columns, so one strong column cannot lead every tree. The trees differ more, which lowers the variance "
            "and helps against overfitting. There are also fewer columns to scan, so training is faster."
        ),
        follow_up=N_("Is its row sampling the same as bagging?"),
        follow_up_answer=N_(
            "No. Bagging draws as many rows as there are, with replacement, and fits independent trees. Boosting draws "
            "a share of the rows without replacement in each round, and that tree still fits the errors of those "
            "before it. This is called stochastic gradient boosting."
        ),
        see=(
            Sight(
                "/ensembles?lab=xgboost&mode=rounds&data=moons&noise=0.3&colsample_bytree=0.5&step=3",
                N_(
                    "The first three trees were offered only x2, so the shading is in level bands. Step on, and tree 4 "
                    "gets x1."
                ),
            ),
        ),
        words=N_("feature subsampling, colsample_bytree, colsample_bynode, subsample, stochastic gradient boosting"),
    ),
    Question(
        id="xgboost-missing",
        asks=N_("How does XGBoost handle missing values?"),
        answer=N_(
            "It learns a **default direction** at each split. Thresholds come from the rows that have a value. The "
            "rows that lack one are tried all on the left and all on the right, and the side with the greater gain is "
            "kept. At prediction, a missing value follows that direction. Nothing is imputed, so being missing can "
            "itself be a signal."
        ),
        follow_up=N_("What if values are missing only at prediction time?"),
        follow_up_answer=N_(
            "Then nothing was learned about them. They follow a fixed default branch, which depends on the "
            "implementation and need not suit them. If gaps are expected in use, train on data that has such gaps, or "
            "impute them the same way in training and in use."
        ),
        see=(
            Sight(
                "/ensembles?lab=xgboost&mode=splits&data=gappy-sensor&step=1",
                N_(
                    "The rows with no reading join the high readings on the right. On the left, the gain would be far "
                    "smaller."
                ),
            ),
        ),
        words=N_("NaN, null, sparsity-aware split finding, default direction, imputation, sparse"),
    ),
    Question(
        id="xgboost-parallel",
        asks=N_("What runs in parallel in XGBoost, and what are its presorted blocks?"),
        answer=N_(
            "Not the trees: each needs the scores that the last one left. What runs in parallel is the **search for "
            "splits** inside a tree. Each column is sorted once before training and kept in a **block**, which every "
            "round reuses. One pass with running sums of g and h then scores all its thresholds, and different threads "
            "scan different columns."
        ),
        follow_up=N_("What do the approximate and histogram methods change?"),
        follow_up_answer=N_(
            "They try only the edges of a few hundred bins, at quantiles of the column. The rows' g and h are added up "
            "in each bin, and the scan runs over bins. That is much faster and loses little gain. The paper weights "
            "its quantiles by the Hessian. Histograms are the library's default since version 2.0."
        ),
        see=(
            Sight(
                "/ensembles?lab=xgboost&mode=splits&data=moons&noise=0.3&step=1",
                N_("On the right, each curve is one pass along one sorted column. Neither needs the other."),
            ),
            Sight(
                "/ensembles?lab=xgboost&mode=splits&data=moons&noise=0.3&max_bin=8&step=1",
                N_("With 8 bins only the 7 dots on each curve are tried, and over 85% of the gain is kept."),
            ),
        ),
        words=N_(
            "column block, pre-sorted, exact greedy, histogram, weighted quantile sketch, max_bin, speed, "
            "multithreading"
        ),
    ),
)
