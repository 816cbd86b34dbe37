"""How a split is scored."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="choosing-a-split",
        asks=N_("How does a decision tree choose a split?"),
        answer=N_(
            "It tries every feature and every way to split on it, and keeps the one that lowers impurity most. That "
            "fall, the gain, is the node's impurity minus its children's, weighted by their sizes. Impurity is the "
            "Gini index or entropy for classes, and variance for a number. Then it repeats in each child, until the "
            "node is pure or a limit stops it."
        ),
        follow_up=N_("Does that give the best tree?"),
        follow_up_answer=N_(
            "No. The search is greedy: it takes the best split now and never looks ahead, because finding the optimal "
            "tree is NP-hard. On XOR no single split gains much, so it can miss a tree of depth two that would be "
            "almost perfect."
        ),
        see=(
            Sight(
                "/trees?lab=grow&mode=regions&data=moons&step=1",
                N_(
                    "The curves along the edges give the gain of every threshold. The cut stands in line with the "
                    "highest peak."
                ),
            ),
            Sight(
                "/trees?lab=grow&mode=regions&data=xor&max_depth=2&step=1",
                N_("On XOR even the best first split gains less than 0.03, and it is far from the cross."),
            ),
        ),
        words=N_(
            "decision tree, feature selection, splitting criterion, impurity, gain, greedy, recursive partitioning"
        ),
    ),
    Question(
        id="gini-or-entropy",
        asks=N_("Gini index or entropy: which should a tree use?"),
        answer=N_(
            "It seldom matters. Both are zero for a pure node, greatest for an even mix, and concave, and for two "
            "classes the Gini index is close to half the entropy. So they mostly choose the same splits. The Gini "
            "index needs no logarithm, and is CART's choice. Entropy gives the information gain of ID3 and C4.5. Depth "
            "and leaf size matter far more."
        ),
        table=N_(
            "| | Gini index | Entropy |\n"
            "|---|---|---|\n"
            "| Formula | $1 - \\sum_k p_k^2$ | $-\\sum_k p_k \\log_2 p_k$ |\n"
            "| Meaning | chance that two random rows differ in class | bits needed to name a row's class |\n"
            "| Greatest, for $K$ classes | $1 - 1/K$ | $\\log_2 K$ |\n"
            "| Used by | CART | ID3, C4.5 |"
        ),
        follow_up=N_("Why not split on the error rate itself?"),
        follow_up_answer=N_(
            "It is not strictly concave. If both children keep the parent's majority class, the error does not change, "
            "even when one child is pure, so growth would stall. The Gini index and entropy reward any change in the "
            "class shares. The error rate is used for pruning instead."
        ),
        see=(
            Sight(
                "/trees?lab=split&mode=curves&data=moons",
                N_("The dotted curve, half of the entropy, lies just above the Gini index all the way."),
            ),
        ),
        words=N_("Gini impurity, Gini coefficient, entropy, criterion, misclassification error"),
    ),
    Question(
        id="weighting-children",
        asks=N_("Why are the children's impurities weighted by size?"),
        answer=N_(
            "Because we want the impurity that a random row meets after the split, and a row lands in each child as "
            "often as that child's share of the rows. Without the weights, a pure child of a few rows would count as "
            "much as all the rest, and the tree would keep shaving slivers off the edge. With entropy, the weighted "
            "mean is the conditional entropy."
        ),
        follow_up=N_("Can the gain be negative?"),
        follow_up_answer=N_(
            "Not on the training rows. The parent's class shares are the weighted mean of its children's, and impurity "
            "is concave, so by Jensen's inequality the children's weighted impurity is never higher. The gain is zero "
            "only when every child has the parent's shares. So a positive gain does not prove that a split is useful."
        ),
        see=(
            Sight(
                "/trees?lab=split&mode=weights&data=two-blobs&n=100&noise=0.8",
                N_(
                    "A plain mean picks the solid line, which shaves off 10 rows. The weighted mean picks the dashed "
                    "one, between the classes."
                ),
            ),
        ),
        words=N_("weighted impurity, weighted average, child nodes, conditional entropy, negative gain"),
    ),
    Question(
        id="gain-is-mutual-information",
        asks=N_("Why is information gain the same as mutual information?"),
        answer=N_(
            "They have the same formula. Information gain is the entropy of the class minus the branches' weighted "
            "entropy. The weights are the probabilities of the feature's values, so that second term is the "
            "conditional entropy. And $H(Y) - H(Y \\mid A)$ is the definition of mutual information: how much knowing "
            "the feature lowers uncertainty about the class, here measured on the node's training rows."
        ),
        follow_up=N_("What follows from that?"),
        follow_up_answer=N_(
            "The gain is never negative, and is zero exactly when the feature and the class are independent in those "
            "rows. It cannot exceed the entropy of the class, nor that of the feature. So a feature with many values "
            "has more room to score, even by chance."
        ),
        see=(
            Sight(
                "/trees?lab=families&mode=one&data=loan&family=id3&step=1", N_("In the table of gains, age has 0.083.")
            ),
            Sight(
                "/losses?lab=mutual-information&mode=columns&data=loan&step=4",
                N_("On the same table, the mutual information of age and the loan is also 0.083."),
            ),
        ),
        words=N_("information gain, IG, mutual information, MI, conditional entropy, ID3"),
    ),
    Question(
        id="empirical-entropy",
        asks=N_("What is empirical entropy?"),
        answer=N_(
            "It is entropy computed from the class shares in the data, in place of the true probabilities, which we do "
            "not know. The shares are the maximum likelihood estimates. With nine loans granted and six refused, they "
            "are 9/15 and 6/15, and the empirical entropy is 0.971 bits. Empirical conditional entropy is the same "
            "within each branch, averaged by size."
        ),
        follow_up=N_("Is it a good estimate of the true entropy?"),
        follow_up_answer=N_(
            "With many rows, yes. With few it is too low on average: a node of one row always has entropy zero. So "
            "small branches look purer than they are. That is why information gain favours features with many values, "
            "and why deep splits overfit."
        ),
        see=(
            Sight(
                "/trees?lab=families&mode=one&data=loan&family=id3&step=1",
                N_(
                    "The first worked line turns the counts 9 and 6 into 0.971 bits. The second is the empirical "
                    "conditional entropy."
                ),
            ),
        ),
        words=N_("empirical entropy, empirical conditional entropy, H(D), plug-in estimate"),
    ),
)
