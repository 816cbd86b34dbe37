"""Logistic regression: probability, loss, gradient and odds."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="score-to-probability",
        asks=N_("How does logistic regression turn a score into a probability?"),
        answer=N_(
            "With the sigmoid. The model first computes a linear score $s = w^\\top x + b$, which can be any "
            "number. The sigmoid $1 / (1 + e^{-s})$ squeezes it into the range 0 to 1, and a score of 0 gives one "
            "half. Read the other way, the score is the log-odds, so logistic regression assumes that the "
            "log-odds are linear in the features."
        ),
        follow_up=N_("Is it a linear classifier, although the sigmoid is curved?"),
        follow_up_answer=N_(
            "Yes. The sigmoid only rises, so any threshold on the probability is a threshold on the score, and "
            "the boundary is a hyperplane. A curved boundary needs new features, such as products or squares."
        ),
        see=(
            Sight(
                "/svm?lab=logistic&mode=score&data=exam&step=2",
                N_("The dotted guide carries one row's score up to the sigmoid, and across to its probability."),
            ),
        ),
        words=N_("sigmoid, logistic function, logit, log-odds, LR, logistic regression, decision boundary"),
    ),
    Question(
        id="log-loss-origin",
        asks=N_("Where does the log loss come from?"),
        answer=N_(
            "From maximum likelihood. Treat each label as a Bernoulli draw with the model's probability $p$, so a "
            "row's likelihood is $p^y (1 - p)^{1 - y}$. The rows are independent, so multiply these. Take the "
            "negative logarithm and divide by the number of rows: that is the log loss, or cross-entropy. Each "
            "row pays minus the log of the probability given to its true class."
        ),
        follow_up=N_("Why take the logarithm?"),
        follow_up_answer=N_(
            "It turns a product into a sum, which is easy to differentiate and does not underflow. The logarithm "
            "only rises, so the best weights stay the same."
        ),
        see=(
            Sight(
                "/svm?lab=logistic&mode=likelihood&data=exam&n=20&step=3",
                N_("Each bar is the probability of a row's true class, and the likelihood is their product."),
            ),
            Sight(
                "/svm?lab=logistic&mode=likelihood&data=exam&n=20&step=4",
                N_("The same probabilities on the curve −ln p: the smallest costs most."),
            ),
        ),
        words=N_("log loss, cross-entropy, maximum likelihood, MLE, negative log-likelihood, NLL, Bernoulli, BCE"),
    ),
    Question(
        id="logistic-gradient",
        asks=N_("How do you derive the gradient of logistic regression?"),
        answer=N_(
            "By the chain rule. The log loss has the slope $(p - y) / (p (1 - p))$ along $p$. The sigmoid has the "
            "slope $p (1 - p)$ along the score, and the score has the slope $x$ along the weights. Multiply the "
            "three, and what is left is $(p - y)\\, x$: the error times the input. Average it over the rows, and "
            "step the other way."
        ),
        follow_up=N_("Does gradient descent always find the best weights?"),
        follow_up_answer=N_(
            "With a small enough step, yes, if they exist: the loss is convex. But on separable data with no "
            "penalty there is no optimum, and the weights grow without end. An L2 penalty mends that."
        ),
        see=(
            Sight(
                "/svm?lab=logistic&mode=likelihood&data=exam&n=20&step=7",
                N_("The chain rule's product and the plain error p − y are the same number."),
            ),
        ),
        words=N_("gradient, derivative, chain rule, derivation, gradient descent, Hessian, convex, LR"),
    ),
    Question(
        id="softmax",
        asks=N_("What does softmax do?"),
        answer=N_(
            "It turns one score for each class into probabilities. It takes the exponential of each score and "
            "divides by the total, so the results are positive, add up to 1 and keep their order. Only the "
            "differences between scores matter. Trained with cross-entropy, this is multinomial logistic "
            "regression, and with two classes it is the sigmoid of the difference."
        ),
        follow_up=N_("How do you keep it from overflowing?"),
        follow_up_answer=N_(
            "Subtract the largest score from all of them first. The probabilities do not change, and no "
            "exponential is then above 1."
        ),
        see=(
            Sight(
                "/svm?lab=logistic&mode=softmax&data=blobs&step=7",
                N_("The probe's three scores, two of them negative, become three probabilities that add up to 1."),
            ),
        ),
        words=N_("softmax, multinomial logistic regression, multiclass, log-sum-exp, overflow, maximum entropy"),
    ),
    Question(
        id="odds-ratio",
        asks=N_("What are odds, and what is an odds ratio?"),
        answer=N_(
            "The odds are the probability of an event over the probability of its opposite, $p / (1 - p)$, so 0.8 "
            "is odds of 4 to 1. An odds ratio is one odds divided by another. In logistic regression, adding 1 "
            "to a feature, with the others fixed, multiplies the odds by $e^w$, wherever you start. That is how "
            "its weights are read."
        ),
        follow_up=N_("Does an odds ratio of 2 mean twice as likely?"),
        follow_up_answer=N_(
            "Only roughly, and only for rare events. Doubling the odds takes a probability of 0.01 to about 0.02, "
            "but 0.5 only to 0.67. The ratio of probabilities is the relative risk, which is another thing."
        ),
        see=(
            Sight(
                "/svm?lab=logistic&mode=odds&data=exam&C=inf&step=1",
                N_("An hour of study multiplies the odds of passing by about 2. Height's ratio is close to 1."),
            ),
        ),
        words=N_("odds, odds ratio, OR, log-odds, coefficient, interpretation, relative risk"),
    ),
    Question(
        id="why-not-squared-error",
        asks=N_("Why does logistic regression not use squared error?"),
        answer=N_(
            "For three reasons. Squared error on a sigmoid is not convex in the weights. Its gradient carries the "
            "factor $p (1 - p)$, so it vanishes just when the model is confidently wrong, and learning stalls. "
            "And maximum likelihood for a yes-or-no label gives cross-entropy, which is convex and has the slope "
            "$p - y$, largest on the worst mistakes."
        ),
        follow_up=N_("So is squared error wrong for probabilities?"),
        follow_up_answer=N_(
            "No. As the Brier score it is a proper scoring rule, whose expected value is least at the true "
            "probability, and it is a fine way to evaluate a model. It is only a poor thing to optimise through a "
            "sigmoid."
        ),
        see=(
            Sight(
                "/svm?lab=logistic&mode=squared&data=exam&step=60",
                N_(
                    "From the same bad start, cross-entropy reaches the bottom, and squared error is still on its "
                    "plateau."
                ),
            ),
        ),
        words=N_("MSE, squared error, cross-entropy, non-convex, vanishing gradient, Brier score"),
    ),
    Question(
        id="logistic-or-svm",
        asks=N_("Logistic regression or an SVM: how do they differ?"),
        answer=N_(
            "Mainly in the loss. Both are discriminative linear classifiers. Logistic regression uses the log "
            "loss, so every point has some say and the output is a probability. The SVM uses the hinge loss, so "
            "only the support vectors matter and the output is a score. That sparsity makes kernels practical. "
            "With a linear boundary, their accuracy is usually close."
        ),
        table=N_(
            "|  | Logistic regression | SVM |\n"
            "| --- | --- | --- |\n"
            "| Loss | log loss, never 0 | hinge loss, 0 beyond the margin |\n"
            "| Output | a probability | a score |\n"
            "| Which points matter | all, the far ones very little | only the support vectors |\n"
            "| Outlier on the right side | almost no effect | no effect |\n"
            "| Outlier on the wrong side | loss grows linearly | loss grows linearly |\n"
            "| Kernels | possible, but every row is kept | usual, as only support vectors are kept |\n"
            "| Feature scaling | needed with a penalty | needed |\n"
            "| Many rows | scales well | well if linear, badly with a kernel |"
        ),
        follow_up=N_("Can an SVM give probabilities?"),
        follow_up_answer=N_(
            "Not by itself. Platt scaling fits a sigmoid to its scores on held-out or cross-validated rows. If "
            "probabilities are what you need, logistic regression is the simpler choice."
        ),
        see=(
            Sight(
                "/svm?lab=margins&data=penguins&drawn=bill_length_mm&drawn=bill_depth_mm&C=0.5",
                N_("Press “Keep only the support vectors”. The SVM stays put, and the logistic line moves."),
            ),
        ),
        words=N_(
            "LR vs SVM, logistic regression, support vector machine, comparison, hinge loss, log loss, Platt scaling"
        ),
    ),
)
