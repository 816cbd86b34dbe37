"""ID3, C4.5 and CART."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="id3-c45-cart",
        asks=N_("How do ID3, C4.5 and CART differ?"),
        answer=N_(
            "ID3 splits on information gain, with a branch for each value, and handles only categorical features. C4.5 "
            "improves it with the gain ratio, thresholds for numbers, fractional weights for missing values, and "
            "pruning. CART always splits in two, by the Gini index for classes or squared error for numbers, so it "
            "alone does regression. Forests and boosting are built from trees like CART's."
        ),
        table=N_(
            "| | ID3 | C4.5 | CART |\n"
            "|---|---|---|---|\n"
            "| Criterion | information gain | gain ratio | Gini index, or squared error |\n"
            "| Branches | one for each value | one for each value, or two for a number | always two |\n"
            "| Numeric features | no | a threshold | a threshold |\n"
            "| Missing values | no | fractional weights | surrogate splits |\n"
            "| Reuses a feature | never | numeric ones | any |\n"
            "| Regression | no | no | yes |\n"
            "| Pruning | none in the original | error-based | cost-complexity |"
        ),
        follow_up=N_("Can a feature be used again further down?"),
        follow_up_answer=N_(
            "Not after a split with a branch for each value, since it is then constant in every child. So ID3 never "
            "reuses a feature, and C4.5 reuses only numeric ones, with a new threshold. CART can reuse any feature "
            "that still has two values in the node."
        ),
        see=(
            Sight(
                "/trees?lab=families&mode=compare&data=watermelon&step=2",
                N_(
                    "On the same nine melons, three features tie on gain. The gain ratio and the Gini index both "
                    "prefer touch, which has two values."
                ),
            ),
            Sight(
                "/trees?lab=families&mode=compare&data=play-tennis&step=7",
                N_(
                    "ID3 and C4.5 use outlook once, with three branches. CART splits it in two, and comes back to it "
                    "lower down."
                ),
            ),
        ),
        words=N_("ID3, C4.5, C45, CART, decision tree algorithms, multiway, binary tree, reuse a feature"),
    ),
    Question(
        id="gain-ratio",
        asks=N_("Why does C4.5 use the gain ratio instead of information gain?"),
        answer=N_(
            "Because information gain favours features with many values. An ID column puts each row in its own pure "
            "branch, so it has the highest possible gain and predicts nothing. The gain ratio divides the gain by the "
            "split information, which is the entropy of the branch sizes. That tends to grow with the number of "
            "branches, so it charges a feature for scattering the rows."
        ),
        follow_up=N_("Has the gain ratio a bias of its own?"),
        follow_up_answer=N_(
            "Yes, towards features with few values and towards lopsided splits, since their split information is "
            "small. So C4.5 does not simply take the highest ratio. It first keeps the features whose gain is at least "
            "the average, and takes the highest ratio among those."
        ),
        see=(
            Sight(
                "/trees?lab=families&mode=compare&data=watermelon-id&step=1",
                N_(
                    "The ID has the highest gain, 0.998, and ID3 takes it. Its ratio is 0.244, so C4.5 takes texture, "
                    "with 0.263."
                ),
            ),
        ),
        words=N_("gain ratio, information gain ratio, split information, intrinsic value, IV, high cardinality, C4.5"),
    ),
    Question(
        id="tree-missing-values",
        asks=N_("How does a decision tree handle missing values?"),
        answer=N_(
            "C4.5 scores a feature on the rows that have it, and scales the gain by their share. A row without it goes "
            "down every branch, with its weight divided as the known rows were. Breiman's CART uses a surrogate "
            "split: another feature that mimics the chosen one. scikit-learn and XGBoost try the missing rows on each "
            "side, and keep the side that gains more."
        ),
        follow_up=N_("And when a value is missing at prediction time?"),
        follow_up_answer=N_(
            "C4.5 follows every branch, and averages the leaves' class probabilities by the branches' shares of the "
            "training rows. CART follows the surrogate. scikit-learn follows the side that it learnt, or the larger "
            "child if training met no missing value there."
        ),
        see=(
            Sight(
                "/trees?lab=families&mode=one&data=watermelon-missing&family=c45&step=1",
                N_(
                    "Two melons have no texture. C4.5 shares them among all three branches, so the counts are "
                    "fractions."
                ),
            ),
            Sight(
                "/trees?lab=grow&mode=columns&data=penguins&step=1",
                N_("As in scikit-learn, the missing values go together down one branch, which says “or blank”."),
            ),
        ),
        words=N_("missing values, missing data, NaN, blank, surrogate split, fractional weights, default direction"),
    ),
)
