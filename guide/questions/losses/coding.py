"""Entropy as the length of a code."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="code-length",
        asks=N_("Why is the ideal code word −log₂ p bits long?"),
        answer=N_(
            "Because short words are scarce. In a prefix code, a word of $\\ell$ bits uses up a share $2^{-\\ell}$ of "
            "all possible bit strings, and the shares cannot add up to more than one: that is Kraft's inequality. The "
            "mean length is least when each outcome's share equals its probability, which gives $\\ell = -\\log_2 p$. "
            "That least mean is the entropy."
        ),
        follow_up=N_("What if that length is not a whole number?"),
        follow_up_answer=N_(
            "Rounding each length up wastes less than one bit per symbol. Coding blocks of symbols together, or using "
            "arithmetic coding, spreads that one bit over many symbols, so the mean length comes as close to the "
            "entropy as you like."
        ),
        see=(
            Sight(
                "/losses?lab=codes&mode=huffman&weights=sunny,0.5;cloudy,0.25;rainy,0.125;snowy,0.125&step=4",
                N_(
                    "Each branch halves the probability and adds one bit, so 1/2, 1/4 and 1/8 get words of 1, 2 and 3 "
                    "bits."
                ),
            ),
        ),
        words=N_(
            "code length, self-information, surprise, Kraft inequality, Shannon, source coding, prefix code, entropy"
        ),
    ),
    Question(
        id="bits-or-nats",
        asks=N_("Should entropy be measured in bits or in nats?"),
        answer=N_(
            "Either, since they differ only in the base of the logarithm. Base 2 gives bits and base e gives nats, and "
            "one nat is about 1.443 bits. Coding and decision trees usually use bits, and training losses use nats "
            "because the derivative is simpler. A constant factor changes no ranking and no minimum."
        ),
        follow_up=N_("Does perplexity depend on the base?"),
        follow_up_answer=N_(
            "No. Perplexity is 2 to the power of the cross-entropy in bits, or e to the power of it in nats, which is "
            "the same number. It is the count of equally likely choices that would leave the model just as unsure."
        ),
        see=(
            Sight(
                "/losses?lab=codes&mode=entropy&unit=bits&step=5",
                N_("The entropy of this weather is 1.601 bits."),
            ),
            Sight(
                "/losses?lab=codes&mode=entropy&unit=nats&step=5",
                N_("The same picture with another scale: 1.11 nats."),
            ),
        ),
        words=N_("bit, nat, log base, natural logarithm, unit of entropy, perplexity"),
    ),
    Question(
        id="huffman-coding",
        asks=N_("What does Huffman coding do?"),
        answer=N_(
            "It builds the prefix code with the shortest mean length for known probabilities. Merge the two least "
            "likely groups, label their branches 0 and 1, and repeat until one tree is left. Each word is read from "
            "the root to its leaf, so common symbols get short words. The mean length is at least the entropy, and "
            "less than one bit above it."
        ),
        follow_up=N_("When does it do badly?"),
        follow_up_answer=N_(
            "When one symbol is almost certain. The entropy is then close to zero, but no word can be shorter than one "
            "bit. Coding blocks of symbols, or arithmetic coding, removes most of that waste."
        ),
        see=(
            Sight(
                "/losses?lab=codes&mode=huffman&step=4",
                N_("The mean word length is 1.65 bits, just above the entropy of 1.601. Step back to see the merges."),
            ),
            Sight(
                "/losses?lab=codes&mode=huffman&weights=sunny,0.97;cloudy,0.01;rainy,0.01;snowy,0.01&step=4",
                N_("When it is almost always sunny, the entropy is 0.24 bits and the code still needs 1.05."),
            ),
        ),
        words=N_("Huffman tree, prefix code, optimal code, compression, greedy, arithmetic coding"),
    ),
    Question(
        id="entropy-cross-entropy-kl",
        asks=N_("How are entropy, cross-entropy and KL divergence related?"),
        answer=N_(
            "Cross-entropy equals entropy plus KL divergence. Entropy is the mean code length when the code is built "
            "for the true distribution P. Cross-entropy is the mean length when the data still follow P but the code "
            "is built for your belief Q. KL divergence is the difference: the extra bits that the wrong belief costs."
        ),
        table=N_(
            "| | Formula | Meaning | When Q = P |\n"
            "|---|---|---|---|\n"
            "| Entropy | $-\\sum p \\log p$ | the cost that no code avoids | $H(P)$ |\n"
            "| Cross-entropy | $-\\sum p \\log q$ | the cost of believing Q | $H(P)$ |\n"
            "| KL divergence | $\\sum p \\log(p/q)$ | the waste | 0 |"
        ),
        follow_up=N_("What if Q gives probability zero to something that happens?"),
        follow_up_answer=N_(
            "Cross-entropy and KL are then infinite, because the code has no word for that outcome. This is why log "
            "loss punishes a confident mistake so hard, and why estimated probabilities are smoothed or clipped."
        ),
        see=(
            Sight(
                "/losses?lab=codes&mode=typed&step=9",
                N_("The entropy, 1.601 bits, plus KL, 0.6039, climbs to the cross-entropy, 2.205."),
            ),
            Sight(
                "/losses?lab=codes&mode=typed&outcomes=sunny,0.55,0.55;cloudy,0.25,0.25;rainy,0.15,0.2;snowy,0.05,0"
                "&step=9",
                N_("Q says that it never snows, and the cost becomes infinite."),
            ),
        ),
        words=N_("entropy, cross entropy, relative entropy, Kullback-Leibler, KL, information theory, log loss"),
    ),
)
