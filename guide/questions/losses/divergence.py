"""What kind of quantity KL is, and which way round to write it."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="kl-never-negative",
        asks=N_("Why is KL divergence never negative?"),
        answer=N_(
            "By Jensen's inequality. Minus KL is the mean under P of $\\log(q/p)$. The log is concave, so that is at "
            "most the log of the mean of $q/p$. This mean is at most one, so its log is at most zero. Equality needs Q "
            "to equal P. In coding terms, no code beats the one that was built for the true distribution."
        ),
        follow_up=N_("Can one term of the sum be negative?"),
        follow_up_answer=N_(
            "Yes, wherever q is larger than p. But Q must then give too little to other outcomes, and their positive "
            "terms outweigh it. For the same reason, an estimate of KL from a few samples can be negative although KL "
            "is not."
        ),
        see=(
            Sight(
                "/losses?lab=kl&mode=positive",
                N_("The integrand dips below 0, but never below the dashed curve, whose area is 0. Drag Q anywhere."),
            ),
        ),
        words=N_("non-negative, nonnegativity, Gibbs inequality, Jensen inequality, relative entropy, KL proof"),
    ),
    Question(
        id="kl-not-a-distance",
        asks=N_("Why is KL divergence not a distance?"),
        answer=N_(
            "It fails two of the rules. It is not symmetric: KL from P to Q weights the outcomes by P, and the other "
            "direction weights them by Q. And it breaks the triangle inequality: a detour through a third distribution "
            "can cost less than going straight. It does keep the rest, being never negative, and zero only for equal "
            "distributions."
        ),
        follow_up=N_("What would you use if you need a real distance?"),
        follow_up_answer=N_(
            "The square root of the Jensen–Shannon divergence, which averages each distribution's KL to their mixture, "
            "and is symmetric and bounded. Total variation and the Wasserstein distance are metrics too. Wasserstein "
            "still tells near from far when the distributions do not overlap."
        ),
        see=(
            Sight(
                "/losses?lab=codes&mode=divergence",
                N_("The same two distributions are 0.6039 bits apart one way, and 0.7192 the other."),
            ),
            Sight(
                "/losses?lab=kl&mode=triangle&q=0.5",
                N_("Going from coin P to coin R by way of Q costs half as much as going straight."),
            ),
        ),
        words=N_("metric, asymmetric, symmetry, triangle inequality, Jensen-Shannon, JS divergence, Wasserstein"),
    ),
    Question(
        id="forward-or-reverse-kl",
        asks=N_("When do you use forward KL, and when reverse KL?"),
        answer=N_(
            "Use forward KL when you have samples from the target and must not miss any of it. It punishes the model "
            "for being small where the target has mass, so the model covers every mode. Use reverse KL when you can "
            "sample the model and score the target. It punishes mass where the target has little, so a simple model "
            "tends to keep one mode."
        ),
        table=N_(
            "| | Forward, KL(P‖Q) | Reverse, KL(Q‖P) |\n"
            "|---|---|---|\n"
            "| Averages over | the target P | the model Q |\n"
            "| Punishes | missing part of P | going where P is small |\n"
            "| Behaviour | mass-covering | mode-seeking |\n"
            "| Typical fault | too wide | too narrow |\n"
            "| Used in | maximum likelihood | variational inference, RLHF |"
        ),
        follow_up=N_("Does reverse KL always pick one mode?"),
        follow_up_answer=N_(
            "No. It does so when the model is too simple to fit them all and a deep valley lies between them, and then "
            "the start decides which. With close modes it covers both. If the model can equal the target, both "
            "directions have the same minimum."
        ),
        see=(
            Sight(
                "/losses?lab=kl&mode=fit&step=25",
                N_("From the same start, forward KL spreads over both peaks, and reverse KL settles on one."),
            ),
            Sight(
                "/losses?lab=kl&mode=fit&separation=3&step=26",
                N_("With the peaks close together, both directions cover both."),
            ),
        ),
        words=N_(
            "mode seeking, mass covering, mean seeking, zero forcing, zero avoiding, variational inference, "
            "distillation"
        ),
    ),
    Question(
        id="cross-entropy-not-kl",
        asks=N_("Why does supervised learning use cross-entropy and not KL divergence?"),
        answer=N_(
            "They give the same training. Cross-entropy is KL plus the entropy of the labels, which does not depend on "
            "the model, so the gradients and the minimum are identical. Cross-entropy is simply easier to write: it "
            "is the mean negative log-probability of the observed labels, which is maximum likelihood. With one-hot "
            "labels that entropy is zero, and the two are equal."
        ),
        follow_up=N_("When does the difference matter?"),
        follow_up_answer=N_(
            "When the first distribution is itself being trained, as in variational inference or RLHF, because its "
            "entropy then has a gradient. It also matters when you read the value: with soft labels, a perfect model "
            "has zero KL but a positive cross-entropy."
        ),
        see=(
            Sight(
                "/losses?lab=kl&mode=gradient&mean=2",
                N_("The two curves are a constant H(P) apart, so their tangents are parallel everywhere."),
            ),
        ),
        words=N_(
            "cross entropy loss, log loss, negative log likelihood, NLL, MLE, one-hot, soft labels, classification loss"
        ),
    ),
)
