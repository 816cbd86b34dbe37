"""Entropy, cross-entropy and KL as the lengths of messages."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import column, divergence, entropy, huffman, typed

LAB = Lab(
    id="codes",
    order=2,
    title=N_("Entropy and codes"),
    question=N_("How many bits does a message need, and what does a wrong belief cost?"),
    views=(typed.VIEW, column.VIEW, entropy.VIEW, huffman.VIEW, divergence.VIEW),
    derivation=N_(
        "Split each term of the cross-entropy:\n\n"
        "$$-\\sum p \\log q = -\\sum p \\log p + \\sum p \\log\\frac{p}{q} = H(P) + \\mathrm{KL}(P\\|Q).$$\n\n"
        "Words of lengths $\\ell$ in which none begins another exist exactly when $Z = \\sum 2^{-\\ell} \\le 1$ "
        "(Kraft's inequality). With $q = 2^{-\\ell}/Z$,\n\n"
        "$$L = \\sum p\\,\\ell = H(P) + \\mathrm{KL}(P\\|Q) - \\log_2 Z \\ge H(P).$$\n\n"
        "The lengths $\\lceil -\\log_2 p \\rceil$ satisfy Kraft's inequality and average less than $H(P) + 1$. "
        "Huffman's code is the shortest of all, so $H(P) \\le L < H(P) + 1$."
    ),
    symbols={
        "P,\\ p": N_("the true distribution, and one outcome's probability under it"),
        "Q,\\ q": N_("the believed distribution, and one outcome's probability under it"),
        "p_0,\\ p_1": N_("the probabilities of the two groups being merged"),
        "\\ell": N_("the length of an outcome's code word"),
        "L": N_("the mean length of Huffman's words"),
    },
    related=("losses/mutual-information", "losses/kl", "trees/split", "svm/logistic"),
)
