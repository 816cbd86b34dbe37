"""XGBoost's objective, and what follows from it."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="xgboost-or-gbdt",
        asks=N_("How does XGBoost differ from GBDT?"),
        answer=N_(
            "XGBoost is gradient boosting with a better objective and a faster search. It expands the loss to **second "
            "order**, and adds a **penalty** on the number of leaves and their weights. That one objective gives both "
            "the splits and the leaf weights. It also samples columns, learns where missing values go, and scans "
            "presorted or binned columns in parallel."
        ),
        table=N_(
            "| | Classical GBDT | XGBoost |\n"
            "|---|---|---|\n"
            "| Splits chosen by | squared error of the negative gradients | gain, from gradients and Hessians |\n"
            "| Leaf value | a line search on the loss | $-G/(H + \\lambda)$ |\n"
            "| Penalty in the objective | none | $\\gamma T + \\frac12 \\lambda \\sum w^2$ |\n"
            "| Shrinkage | yes | yes |\n"
            "| Sampling | rows | rows and columns |\n"
            "| Missing values | left to the tree or to imputation | a learned default direction |\n"
            "| Split search | exact | presorted blocks or histograms, in parallel |"
        ),
        follow_up=N_("When do the two grow the same trees?"),
        follow_up_answer=N_(
            "With the squared error and no penalty. Then every Hessian is 1, so the leaf weight $-G/H$ is the mean "
            "residual, and the gain is proportional to the fall in squared error. With the same start, depth and "
            "learning rate, the models are equal. Shrinkage and row subsampling are not new: Friedman's GBDT has both."
        ),
        see=(
            Sight(
                "/ensembles?lab=xgboost&mode=splits&data=moons&noise=0.3&step=1",
                N_("Each row brings a g and an h. Their sums, with λ, give both the gain and the leaf weights."),
            ),
            Sight(
                "/ensembles?lab=xgboost&mode=rounds&data=sine&reg_lambda=0&n_estimators=12&step=12",
                N_("With the squared error and λ = 0, the training loss is exactly GBDT's in the next picture."),
            ),
            Sight(
                "/ensembles?lab=gbdt&mode=fits&data=sine&step=12",
                N_("GBDT on the same data, with the same depth and learning rate."),
            ),
        ),
        words=N_("XGB, extreme gradient boosting, GBM, versus, difference, improvements"),
    ),
    Question(
        id="xgboost-second-order",
        asks=N_("Why does XGBoost use a second-order Taylor expansion?"),
        answer=N_(
            "The gradient says which way to move, and the Hessian says how far. With both, each row's loss becomes a "
            "parabola, so the best leaf weight and the gain have closed forms: a **Newton step**, with no line search. "
            "The tree builder also needs only those two numbers for each row, so one implementation serves any loss "
            "with a positive second derivative."
        ),
        follow_up=N_("What are g and h for the usual losses?"),
        follow_up_answer=N_(
            "For the squared error $\\frac12 (y - F)^2$, $g = F - y$ and $h = 1$, and the expansion is exact. For the "
            "log loss, $g = p - y$ and $h = p(1 - p)$, where $p$ is the sigmoid of the score. Both derivatives are "
            "taken with respect to the current score, not to any parameter."
        ),
        see=(
            Sight(
                "/ensembles?lab=xgboost&mode=derivation&data=moons&noise=0.3&step=4",
                N_("The parabola stays near the true loss for longer than the tangent, and it has a lowest point."),
            ),
            Sight(
                "/ensembles?lab=xgboost&mode=rows&data=sine&step=1",
                N_("For the squared error, the parabola lies exactly on the loss."),
            ),
        ),
        words=N_("Hessian, gradient, second derivative, Newton boosting, custom loss, g and h"),
    ),
    Question(
        id="xgboost-penalty",
        asks=N_("What is the penalty in XGBoost's objective?"),
        answer=N_(
            "It is $\\gamma T + \\frac12 \\lambda \\sum w^2$, for a tree with $T$ leaves and leaf weights $w$. "
            "**Gamma** is the price of a leaf, so a split stays only if it lowers the rest of the objective by that "
            "much. **Lambda** is an L2 penalty that pulls the weights towards zero, most of all in leaves with little "
            "data. An L1 penalty, alpha, is optional."
        ),
        follow_up=N_("How does λ differ from the learning rate?"),
        follow_up_answer=N_(
            "The learning rate scales every leaf alike, after the tree is grown. Lambda scales a leaf by $H/(H + "
            "\\lambda)$, so it hardly touches a large leaf and shrinks a small one a lot. It is also inside the gain, "
            "so it can change which split is chosen."
        ),
        see=(
            Sight(
                "/ensembles?lab=xgboost&mode=splits&data=moons&noise=0.3&gamma=20&max_depth=3&beside=tree&step=3",
                N_("This split gains less than γ = 20, so it is pruned away."),
            ),
            Sight(
                "/ensembles?lab=xgboost&mode=splits&data=moons&noise=0.3&reg_lambda=50&step=1",
                N_(
                    "With λ = 50 the weights are small, and an even split on x2 wins. Set λ to 1, and an uneven one on "
                    "x1 does."
                ),
            ),
        ),
        words=N_(
            "regularisation, regularization, gamma, lambda, reg_lambda, reg_alpha, min_split_loss, complexity, pruning"
        ),
    ),
    Question(
        id="xgboost-leaf-weight",
        asks=N_("How is XGBoost's leaf weight derived?"),
        answer=N_(
            "Expand each row's loss to second order, and drop the constant. All rows in a leaf get the same weight "
            "$w$, so add up their gradients into $G$ and their Hessians into $H$. With the penalty, the leaf costs $Gw "
            "+ \\frac12 (H + \\lambda) w^2$. That is a parabola, and it is lowest at $w = -G/(H + \\lambda)$."
        ),
        follow_up=N_("What does that come to for the squared error?"),
        follow_up_answer=N_(
            "There $-G$ is the sum of the leaf's residuals and $H$ is its number of rows. So the weight is the sum of "
            "the residuals over $n + \\lambda$: their mean, as if the leaf had $\\lambda$ more rows with a residual of "
            "zero."
        ),
        see=(
            Sight(
                "/ensembles?lab=xgboost&mode=derivation&data=moons&noise=0.3&step=7",
                N_("Each leaf has a parabola. Drag its trial weight to the bottom, then step on."),
            ),
            Sight(
                "/ensembles?lab=xgboost&mode=derivation&data=moons&noise=0.3&step=9",
                N_("The two lowest points are at −G / (H + λ)."),
            ),
        ),
        words=N_("derivation, optimal weight, leaf value, leaf score, output value, objective function"),
    ),
    Question(
        id="xgboost-gain",
        asks=N_("How is the gain of an XGBoost split derived?"),
        answer=N_(
            "Put the best weights back into the objective. Each leaf then gives $-\\frac12 G^2/(H + \\lambda) + "
            "\\gamma$, and their sum is the **structure score**. The gain is the score before the split less the score "
            "after it: $\\frac12 \\left[\\frac{G_L^2}{H_L + \\lambda} + \\frac{G_R^2}{H_R + \\lambda} - \\frac{G^2}{H "
            "+ \\lambda}\\right] - \\gamma$. That is left plus right minus parent, less the price of one more leaf."
        ),
        follow_up=N_("Why does the library report another gain than my sum on paper?"),
        follow_up_answer=N_(
            "The xgboost library reports the bracket alone, without the half and without subtracting gamma. It "
            "compares gamma with that doubled number, so its gamma is twice the paper's. The best split is the same "
            "either way."
        ),
        see=(
            Sight(
                "/ensembles?lab=xgboost&mode=derivation&data=moons&noise=0.3&step=10",
                N_("The depth of each parabola is that leaf's part of the structure score."),
            ),
            Sight(
                "/ensembles?lab=xgboost&mode=derivation&data=moons&noise=0.3&gamma=10&step=12",
                N_("The better fit saves 33.23 and the extra leaf costs 10, so the gain is 23.23."),
            ),
        ),
        words=N_("derivation, split gain, structure score, similarity score, loss reduction, split criterion"),
    ),
)
