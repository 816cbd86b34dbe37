"""How CART splits each kind of column, and for each kind of target."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="cart-numeric-split",
        asks=N_("How does CART split a numeric feature?"),
        answer=N_(
            "It sorts the node's rows by that feature, and tries a threshold midway between each pair of neighbouring "
            "distinct values. Rows at or below it go left. It keeps the threshold with the lowest weighted Gini index. "
            "Running class counts make that one pass after the sort, so it costs $O(n \\log n)$. The feature can be "
            "split again lower down."
        ),
        follow_up=N_("Does a tree need its features scaled?"),
        follow_up_answer=N_(
            "No. A split depends only on the order of the values, so any strictly increasing transformation, such as "
            "standardising or a logarithm, parts the training rows in the same way. For the same reason, an extreme "
            "value of a feature does little harm."
        ),
        see=(
            Sight(
                "/trees?lab=split&mode=table&data=paper-points&n=10&noise=0.45",
                N_("Each row of the table is one midpoint. The highlighted one has the lowest weighted Gini index."),
            ),
        ),
        words=N_("continuous feature, threshold, midpoint, cut point, bi-partition, scaling, normalisation"),
    ),
    Question(
        id="cart-categorical-split",
        asks=N_("How does CART split a categorical feature with three values?"),
        answer=N_(
            "Still in two. It tries every way to part the values into two groups. For A, B and C there are three: A "
            "against the rest, B against the rest, and C against the rest. It keeps the one with the lowest weighted "
            "Gini index. The two values that stay together can be parted by a later split."
        ),
        follow_up=N_("What if it has many values?"),
        follow_up_answer=N_(
            "With $k$ values there are $2^{k-1} - 1$ splits, too many to try. For two classes or for regression, sort "
            "the values by their mean target and try only the $k - 1$ cuts in that order: the best split is always "
            "among them. Li Hang's book tries only one value against the rest."
        ),
        see=(
            Sight(
                "/trees?lab=split&mode=threshold&data=loan&column=credit&subset=3",
                N_(
                    "Credit has three values, so the table lists three splits. Fair against the other two is the best, "
                    "with a Gini index of 0.32."
                ),
            ),
        ),
        words=N_("categorical feature, text column, discrete, levels, subset, binary split, one against the rest"),
    ),
    Question(
        id="regression-tree-split",
        asks=N_("How does a regression tree split, and what does it predict?"),
        answer=N_(
            "It splits to minimise squared error, and a leaf predicts the mean of its rows. For every feature and "
            "threshold, take the mean target on each side, and add up the squared errors about those two means. Keep "
            "the split with the least total, which is the largest fall in variance, and repeat in each child. The fit "
            "is a staircase."
        ),
        follow_up=N_("Can a regression tree extrapolate?"),
        follow_up_answer=N_(
            "No. Every prediction is a mean of training targets, so it lies between the smallest and the largest. "
            "Beyond the data the outermost leaf simply goes on, flat, however clear the trend. A linear model, or "
            "removing the trend first, does better there."
        ),
        see=(
            Sight(
                "/trees?lab=regression&mode=staircase&data=lihang-boosting&max_depth=1&step=1",
                N_(
                    "Above the points is each threshold's squared error. The least, 1.93, is at 6.5, and the two steps "
                    "are the means on each side."
                ),
            ),
        ),
        words=N_(
            "regression tree, least squares tree, squared error, MSE, variance reduction, leaf mean, extrapolation"
        ),
    ),
)
