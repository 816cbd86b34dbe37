"""AdaBoost and gradient boosting."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="adaboost-reweighting",
        asks=N_("How does AdaBoost reweight the rows?"),
        answer=N_(
            "All rows start equal. After each round, the weights of the misclassified rows are multiplied by "
            "$\\exp(\\alpha)$ and the others by $\\exp(-\\alpha)$, and all are rescaled to sum to 1. Here $\\alpha = "
            "\\frac12 \\ln\\frac{1 - e}{e}$, for the weighted error $e$. With two classes, the misclassified rows then "
            "hold exactly half of the weight, so the next classifier must do something different."
        ),
        follow_up=N_("Why is AdaBoost sensitive to outliers and wrong labels?"),
        follow_up_answer=N_(
            "A row's weight is proportional to its exponential loss. One that keeps being misclassified gains weight "
            "exponentially, until later classifiers work mostly for it. The log loss grows only linearly with a bad "
            "margin, so gradient boosting with it is more robust. A smaller learning rate and early stopping help too."
        ),
        see=(
            Sight(
                "/ensembles?lab=adaboost&mode=weights&data=moons&n=100&noise=0.15&step=1",
                N_("The ringed rows, which stump 1 gets wrong, grow in the middle picture. The others shrink."),
            ),
            Sight(
                "/ensembles?lab=adaboost&mode=derivation&data=lihang-adaboost&step=12",
                N_("The wrong rows' share of the weight goes from 3/14 to exactly ½."),
            ),
        ),
        words=N_("adaptive boosting, sample weights, weight update, stump, normaliser, noise"),
    ),
    Question(
        id="adaboost-alpha",
        asks=N_("Where does AdaBoost's α come from?"),
        answer=N_(
            "From minimising the **exponential loss**, one classifier at a time. Adding a classifier with weighted "
            "error $e$ and weight $\\alpha$ multiplies the loss by $(1 - e)\\exp(-\\alpha) + e\\exp(\\alpha)$. Setting "
            "the derivative to zero gives $\\alpha = \\frac12 \\ln\\frac{1 - e}{e}$. So a smaller error earns a larger "
            "weight, and guessing earns none."
        ),
        follow_up=N_("Why does the training error fall so fast?"),
        follow_up_answer=N_(
            "A mistake has an exponential loss of at least 1, so the training error is at most the mean loss. Each "
            "round multiplies that by $Z = 2\\sqrt{e(1 - e)}$, which is below 1 when $e$ is below a half. If every "
            "classifier beats chance by a fixed amount, this bound falls exponentially. The error itself need not fall "
            "in every round."
        ),
        see=(
            Sight(
                "/ensembles?lab=adaboost&mode=derivation&data=lihang-adaboost&step=7",
                N_("Drag the trial α: the tangent is level at 0.65, where the two coloured curves cross."),
            ),
            Sight(
                "/ensembles?lab=adaboost&mode=derivation&data=lihang-adaboost&step=9",
                N_("α falls as the weighted error rises, and is 0 at an error of ½."),
            ),
        ),
        words=N_(
            "alpha, classifier weight, amount of say, exponential loss, forward stagewise additive model, derivation, "
            "training error bound"
        ),
    ),
    Question(
        id="gbdt-start",
        asks=N_("Why does GBDT start from the mean?"),
        answer=N_(
            "It starts from the constant with the least loss, and for the squared error that is the mean. Other losses "
            "have other starts: the median for the absolute error, and the log odds of the classes for the log loss. "
            "The trees then need only explain how rows differ from that constant."
        ),
        follow_up=N_("What if it starts from zero?"),
        follow_up_answer=N_(
            "It still works, but the first trees are spent on moving every prediction to the right level, and with a "
            "small learning rate that takes many rounds. For the squared error with a learning rate of 1 it makes no "
            "difference: the first tree's leaves take up the mean. Li Hang's boosting tree starts that way."
        ),
        see=(
            Sight(
                "/ensembles?lab=gbdt&mode=fits&data=sine&step=0",
                N_("Before any tree the model is a level line at the mean, and the residuals sum to 0."),
            ),
            Sight(
                "/ensembles?lab=gbdt&mode=fits&data=sine&loss=absolute_error&step=0",
                N_("With the absolute error, the start is the median."),
            ),
        ),
        words=N_("gradient boosting, GBM, initial prediction, F0, base score, init"),
    ),
    Question(
        id="gbdt-residuals",
        asks=N_("Why does each tree of GBDT fit the residuals?"),
        answer=N_(
            "The model is a sum, and the earlier trees stay fixed. With a new tree $f$, the squared error is $(y - F - "
            "f)^2$, which is the squared error of $f$ against the **residual** $y - F$. So the best next tree is "
            "simply a regression tree fitted to the residuals. It is shrunk by the learning rate, and added. With "
            "other losses, it fits the negative gradient instead."
        ),
        follow_up=N_("Does GBDT use classification trees for classes?"),
        follow_up_answer=N_(
            "No, always regression trees, because their outputs must add up. The sum is the log odds, and each tree is "
            "fitted to the label less the predicted probability, which is a number. With K classes, each round grows K "
            "trees, and softmax turns the K sums into probabilities."
        ),
        see=(
            Sight(
                "/ensembles?lab=gbdt&mode=fits&data=sine&step=2",
                N_("Each green step is the mean of the red residuals in its leaf. Play on, and they shrink."),
            ),
        ),
        words=N_("gradient boosting, boosting tree, additive model, regression tree, CART, MART"),
    ),
    Question(
        id="gbdt-negative-gradient",
        asks=N_("Why are the residuals negative gradients?"),
        answer=N_(
            "Differentiate the loss $\\frac12 (y - F)^2$ by the prediction $F$, and you get $F - y$: minus the "
            "residual. So adding a tree that fits the residuals is a step of **gradient descent in function space**. "
            "The gradient is the general idea and the residual its special case: any differentiable loss gives "
            "**pseudo-residuals** to fit."
        ),
        table=N_(
            "| Loss | Start | Negative gradient | Leaf value |\n"
            "|---|---|---|---|\n"
            "| Squared error | mean | $y - F$ | mean residual |\n"
            "| Absolute error | median | sign of $y - F$ | median residual |\n"
            "| Log loss | log odds | $y - p$ | $\\sum (y - p) / \\sum p(1 - p)$ |"
        ),
        follow_up=N_("Is a leaf's value the mean of its negative gradients?"),
        follow_up_answer=N_(
            "Only for the squared error. The gradients decide the tree's splits, and then each leaf takes the step "
            "that lowers the real loss most. For the absolute error that is the median residual. For the log loss "
            "there is no closed form, and one Newton step is used."
        ),
        see=(
            Sight(
                "/ensembles?lab=gbdt&mode=fits&data=sine&loss=absolute_error&step=2",
                N_("With the absolute error, the tree is fitted to +1 and −1, and no longer to the residuals."),
            ),
            Sight(
                "/ensembles?lab=gbdt&mode=fits&data=moons&learning_rate=0.5&step=4",
                N_("With the log loss it is fitted to y − p, so the rows that are still wrong are the largest."),
            ),
        ),
        words=N_("pseudo-residual, functional gradient descent, function space, line search, GBDT"),
    ),
)
