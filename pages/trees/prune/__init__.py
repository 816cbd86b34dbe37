"""How large should a tree be? Limits on growth, and four ways to prune."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import ccp, limits, penalty, post, pre

LAB = Lab(
    id="prune",
    order=5,
    title=N_("Prune"),
    question=N_("A full tree learns the noise. How much of it should we keep?"),
    views=(limits.VIEW, ccp.VIEW, penalty.VIEW, pre.VIEW, post.VIEW),
    derivation=N_(
        "The cost of a tree is $R(T) + \\alpha |T|$. A node $t$ costs $R(t) + \\alpha$ as a leaf, and "
        "$R(T_t) + \\alpha |T_t|$ with its branch $T_t$. The two are equal at\n\n"
        "$$\\alpha = g(t) = \\frac{R(t) - R(T_t)}{|T_t| - 1},$$\n\n"
        "and above that the leaf is cheaper. Cutting the node of least $g$, again and again, gives nested trees "
        "$T_0 \\supset T_1 \\supset \\cdots$, and $T_k$ is best for $\\alpha_k \\le \\alpha < \\alpha_{k+1}$. Each "
        "fold's own tree is pruned at $\\sqrt{\\alpha_k \\alpha_{k+1}}$ to score $T_k$.\n\n"
        "Li Hang's $\\sum_t N_t H_t + \\alpha |T|$ is $N$ times this cost with entropy, so its $\\alpha$ is $N$ times "
        "larger."
    ),
    symbols={
        "\\alpha": N_("the price of one leaf"),
        "|T|, T_t": N_("the number of leaves, and the branch below node t"),
        "R": N_("the leaves' impurity, weighted by their share of all rows"),
        "I(t), H_t": N_("the impurity of node t, and its entropy in bits"),
        "N_t, N": N_("the training rows in node t, and in the whole tree"),
        "g(t)": N_("the α at which node t is worth cutting"),
    },
    related=("trees/grow", "trees/families", "ensembles/bias-variance"),
)
