"""Entropy, cross-entropy and KL as the lengths of messages."""

from byhand.i18n import N_
from byhand.lab import Lab

from . import column, divergence, entropy, huffman, typed

LAB = Lab(
    id="codes",
    order=2,
    title=N_("Codes"),
    question=N_("How many bits does a message need, and what does a wrong belief cost?"),
    views=(typed.VIEW, column.VIEW, entropy.VIEW, huffman.VIEW, divergence.VIEW),
    explanation=N_(
        "To send outcomes in few bits, give the common ones short words. The ideal length for probability $p$ is "
        "$-\\log_2 p$, and its average is the **entropy** $H(P)$. No code does better.\n\n"
        "Real words have whole bits. **Huffman's code** merges the two least likely groups again and again, and "
        "reads each word from the root to the leaf. Its mean length $L$ is within one bit of $H(P)$.\n\n"
        "If you believe $Q$ while outcomes follow $P$, you choose lengths $-\\log_2 q$ and pay the "
        "**cross-entropy** $H(P, Q)$. The waste is the **KL divergence**. Single terms of it can be negative, but "
        "never the total. Where $q = 0$ and $p > 0$, you kept no word for something that happens, and the cost is "
        "infinite.\n\n"
        "A classifier's log loss is this cross-entropy, with the labels as $P$ and its predictions as $Q$."
    ),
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
