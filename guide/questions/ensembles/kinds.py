"""Bagging, boosting and stacking, side by side."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="bagging-boosting-stacking",
        asks=N_("What are bagging, boosting and stacking?"),
        answer=N_(
            "**Bagging** fits the same model to many bootstrap samples, and averages them or lets them vote. "
            "**Boosting** fits weak models one after another, each to what the ensemble still gets wrong, and adds "
            "them up. **Stacking** fits several different models, and trains a meta-model on their out-of-fold "
            "predictions to learn how to combine them."
        ),
        table=N_(
            "| | Bagging | Boosting | Stacking |\n"
            "|---|---|---|---|\n"
            "| Members | one kind, strong | one kind, weak | several kinds |\n"
            "| Each is fitted to | a bootstrap sample | reweighted rows, or residuals | the same rows, fold by fold |\n"
            "| Training | parallel | sequential | parallel, then the meta-model |\n"
            "| Combined by | an equal vote or mean | a weighted sum | a learned model |\n"
            "| Mainly lowers | variance | bias | either |\n"
            "| Example | random forest | AdaBoost, GBDT, XGBoost | super learner |"
        ),
        follow_up=N_("When does an ensemble beat its members?"),
        follow_up_answer=N_(
            "When they are accurate and diverse: each beats chance, and they err on different rows, so that their "
            "errors partly cancel. Copies of one model gain nothing. Bagging gets diversity from the samples, boosting "
            "from the changing targets or weights, and stacking from different algorithms."
        ),
        see=(
            Sight(
                "/ensembles?lab=forest&mode=bootstrap&data=moons&step=2",
                N_("Bagging: each tree gets a bootstrap sample of its own, which leaves some rows out."),
            ),
            Sight(
                "/ensembles?lab=gbdt&mode=fits&data=sine&step=2",
                N_("Boosting: tree 2 is fitted to the residuals that tree 1 left."),
            ),
            Sight(
                "/ensembles?lab=stacking&mode=folds&data=moons&n=600&noise=0.35&holdout=0.5&step=6",
                N_("Stacking: four models' predictions flow into a meta-model, each with a weight that it learned."),
            ),
        ),
        words=N_("ensemble learning, bootstrap aggregating, weak learner, base learner, voting, diversity"),
    ),
    Question(
        id="ensembles-parallel",
        asks=N_("Which ensembles can be trained in parallel?"),
        answer=N_(
            "Bagging and random forests: each tree needs only its own sample, so all can grow at once. Boosting "
            "cannot, because each model is fitted to the weights or residuals that the earlier ones leave. In "
            "stacking, all base models and folds are independent, and only the meta-model has to wait for them."
        ),
        follow_up=N_("Is prediction with a boosted model sequential too?"),
        follow_up_answer=N_(
            "No. Once the trees are fitted, the prediction is a sum of their outputs, and no tree needs another's. "
            "They can be evaluated in any order, or all at once. Only training is sequential, and even there the "
            "search for splits inside one tree can run in parallel."
        ),
        see=(
            Sight(
                "/ensembles?lab=gbdt&mode=fits&data=sine&step=2",
                N_("The red residuals are what tree 1 left, so tree 2 could not have started any earlier."),
            ),
            Sight(
                "/ensembles?lab=stacking&mode=folds&data=moons&n=600&noise=0.35&holdout=0.5&step=3",
                N_("A fold needs no other fold's predictions. Only the meta-model waits."),
            ),
        ),
        words=N_("parallel, sequential, serial, bagging, boosting, n_jobs"),
    ),
    Question(
        id="ensembles-bias-variance",
        asks=N_("Which lowers bias, and which variance: bagging or boosting?"),
        answer=N_(
            "Bagging mainly lowers **variance**: averaging models that err differently cancels their noise, and leaves "
            "their common bias about where it was. So it uses deep trees. Boosting mainly lowers **bias**: each round "
            "fits what the sum still misses. So it uses shallow trees, and too many rounds can raise the variance."
        ),
        follow_up=N_("Why does averaging not remove all the variance?"),
        follow_up_answer=N_(
            "The models are correlated, since their samples come from the same data. The mean of $B$ models with "
            "variance $\\sigma^2$ and pairwise correlation $\\rho$ has variance $\\rho\\sigma^2 + (1 - \\rho)\\sigma^2 "
            "/ B$. More models remove only the second term. A random forest lowers the first, by offering each split a "
            "random subset of the columns."
        ),
        see=(
            Sight(
                "/ensembles?lab=bias-variance&data=sine-readings&model=bagging&step=16",
                N_("Bagging's variance is less than half of the deep tree's, and its bias² is no smaller."),
            ),
            Sight(
                "/ensembles?lab=bias-variance&data=sine-readings&model=boosting&step=16",
                N_("Boosting's shallow trees add up to less than a third of the stump's bias²."),
            ),
        ),
        words=N_("bias-variance trade-off, decomposition, overfitting, underfitting, averaging"),
    ),
    Question(
        id="stacking-out-of-fold",
        asks=N_("Why does stacking need out-of-fold predictions?"),
        answer=N_(
            "The meta-model must learn how the base models behave on new rows. On its own training rows, a model that "
            "overfits looks perfect, so the meta-model would trust it most. That is leakage. With K folds, each row is "
            "predicted by models that were fitted on the other folds and never saw it."
        ),
        follow_up=N_("How is blending different?"),
        follow_up_answer=N_(
            "Blending sets aside one validation set. The base models are fitted on the rest, and the meta-model on "
            "their predictions for that set. It is simpler and needs one fit of each model, but both levels see fewer "
            "rows, so the result is noisier."
        ),
        see=(
            Sight(
                "/ensembles?lab=stacking&mode=leak&data=moons&n=600&noise=0.35&holdout=0.5",
                N_(
                    "In sample, the deep tree copies the classes and gets the largest weight. That stack does worse on "
                    "held-out rows."
                ),
            ),
        ),
        words=N_("stacked generalisation, OOF, meta-learner, blending, data leakage, cross-validation"),
    ),
    Question(
        id="forest-or-xgboost",
        asks=N_("Random forest or XGBoost?"),
        answer=N_(
            "A random forest averages deep trees, grown separately, to lower variance, while XGBoost adds up shallow "
            "trees in sequence to lower bias. Take the forest for a strong baseline with almost no tuning. Take "
            "XGBoost when you can tune it and stop early: on tables it is then often a little more accurate."
        ),
        table=N_(
            "| | Random forest | XGBoost |\n"
            "|---|---|---|\n"
            "| Trees | deep, grown separately | shallow, each fitted after the last |\n"
            "| Mainly lowers | variance | bias |\n"
            "| More trees | the error levels off | can overfit |\n"
            "| Tuning | little | learning rate, rounds, depth, penalties |\n"
            "| Wrong labels | fairly robust | later trees chase them |\n"
            "| Validation | out-of-bag error, for free | needs held-out rows |"
        ),
        follow_up=N_("Why do more trees hurt one and not the other?"),
        follow_up_answer=N_(
            "A forest's trees are draws from one distribution, so more of them only make the average steadier, and its "
            "error levels off. In boosting every tree makes the model more flexible, and late trees fit noise. So the "
            "number of rounds is a hyperparameter, chosen by early stopping."
        ),
        see=(
            Sight(
                "/ensembles?lab=xgboost&mode=rounds&data=moons&noise=0.3&n_estimators=100&max_depth=6&step=100",
                N_("XGBoost's held-out loss is lowest within 20 rounds, and then climbs."),
            ),
            Sight(
                "/ensembles?lab=forest&mode=bootstrap&data=moons&n=200&noise=0.3&n_estimators=200&step=200",
                N_("On the same data, the forest's error levels off and stays there."),
            ),
        ),
        words=N_("RF, GBDT, versus, bagging or boosting, which model, tabular data"),
    ),
)
