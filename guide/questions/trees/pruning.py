"""Overfitting, and the ways to prune."""

from byhand.i18n import N_

from ...question import Question, Sight

_MOONS = "data=moons&n=300&noise=0.35"
_MELONS = "data=watermelon&columns=navel&columns=colour&columns=root&columns=sound&columns=texture&columns=touch"

QUESTIONS = (
    Question(
        id="tree-overfitting",
        asks=N_("Why does a decision tree overfit?"),
        answer=N_(
            "Because it can keep splitting until every leaf is pure. Each split leaves fewer rows, and among many "
            "candidates one will always separate a few rows by chance. So the deep splits fit noise: training error "
            "reaches zero while test error rises. A full tree has low bias and high variance, since a small change in "
            "the data can change an early split and everything below."
        ),
        follow_up=N_("What prevents it?"),
        follow_up_answer=N_(
            "Limit the growth, by a greatest depth, a least number of rows in a leaf, or a least gain. Or grow the "
            "whole tree and prune it back. Choose how much by cross-validation. More data helps too, and so does "
            "averaging many trees, as a random forest does."
        ),
        see=(
            Sight(
                f"/trees?lab=prune&mode=limits&{_MOONS}&max_depth=20",
                N_(
                    "The training error falls to 0, but the held-out error is higher than at depth 2. Narrow strips "
                    "wrap single points."
                ),
            ),
        ),
        words=N_("overfitting, high variance, max_depth, min_samples_leaf, regularisation, unstable"),
    ),
    Question(
        id="pre-or-post-pruning",
        asks=N_("Pre-pruning or post-pruning: which is better?"),
        answer=N_(
            "Post-pruning usually generalises better, and pre-pruning is cheaper. Pre-pruning refuses a split that "
            "does not help right away, so it can miss good splits beneath it, and underfit. Post-pruning grows the "
            "whole tree, and then, from the bottom up, replaces a branch with a leaf if that does better. It judges "
            "each split together with all that follows it."
        ),
        table=N_(
            "| | Pre-pruning | Post-pruning |\n"
            "|---|---|---|\n"
            "| When | while growing, from the top down | after growing, from the bottom up |\n"
            "| Judges | one split alone | a whole branch |\n"
            "| Training time | less | more |\n"
            "| Tree | usually smaller | usually larger |\n"
            "| Risk of underfitting | higher | lower |"
        ),
        follow_up=N_("How does CART's cost-complexity pruning work?"),
        follow_up_answer=N_(
            "It adds a price $\\alpha$ for each leaf to the training loss. It then repeatedly cuts the weakest link: "
            "the branch that saves the least loss for each extra leaf. That gives nested trees, each the best for a "
            "range of $\\alpha$, and cross-validation picks one."
        ),
        see=(
            Sight(
                f"/trees?lab=prune&mode=pre&{_MELONS}&step=4", N_("Pre-pruning stops after one split, with 3 leaves.")
            ),
            Sight(
                f"/trees?lab=prune&mode=post&{_MELONS}&step=6",
                N_("On the same melons post-pruning keeps 7 leaves. Here both get 5 of the 7 validation rows right."),
            ),
            Sight(
                f"/trees?lab=prune&mode=ccp&{_MOONS}&step=7",
                N_("The node with the least g becomes a leaf. The star marks the tree that cross-validation picks."),
            ),
        ),
        words=N_(
            "pruning, prepruning, postpruning, early stopping, cost-complexity, CCP, ccp_alpha, weakest link, "
            "reduced-error pruning, REP"
        ),
    ),
)
