"""How naive Bayes works."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="naive-assumption",
        asks=N_("What is naive about naive Bayes?"),
        answer=N_(
            "It assumes that the features are independent of each other once the class is known. The likelihood of a "
            "row is then a product of one factor for each feature, and each factor can be estimated alone. That cuts "
            "the number of parameters from exponential in the number of features to linear. It predicts the class with "
            "the largest prior times likelihood."
        ),
        follow_up=N_("Is that the same as assuming that the features are independent?"),
        follow_up_answer=N_(
            "No, the independence is conditional on the class. Two features can be strongly correlated overall, "
            "because both depend on the class, and still be independent within each class. Neither kind of "
            "independence implies the other."
        ),
        see=(
            Sight(
                "/bayes-knn?lab=bayes&mode=table&data=li-hang-bayes&alpha=0&step=3",
                N_(
                    "Each feature gives a factor of its own, and each class's column is simply multiplied: 1/15 "
                    "against 1/45."
                ),
            ),
            Sight(
                "/bayes-knn?lab=bayes&mode=generative&data=penguins&drawn=flipper_length_mm&drawn=body_mass_g"
                "&pair=Adelie&pair=Gentoo",
                N_(
                    "Each class's points lie along a slant, but its rings stand upright: the model ignores the "
                    "correlation."
                ),
            ),
        ),
        words=N_("naive Bayes, NB, conditional independence, Bayes rule, prior, likelihood, posterior, MAP"),
    ),
    Question(
        id="laplace-smoothing",
        asks=N_("Why does naive Bayes need smoothing?"),
        answer=N_(
            "A value that never occurred with a class gets an estimated probability of zero, and one zero wipes out "
            "the whole product, whatever the other features say. Laplace smoothing adds one to every count, and the "
            "number of possible values to the denominator, so the probabilities still sum to one. Its effect fades as "
            "the counts grow."
        ),
        follow_up=N_("What is the Bayesian reading of it?"),
        follow_up_answer=N_(
            "Adding α to each count gives the posterior mean under a symmetric Dirichlet prior with parameter α. Zero "
            "is maximum likelihood, one is Laplace smoothing, and a very large α makes every value equally likely. "
            "Choose it by cross-validation."
        ),
        see=(
            Sight(
                "/bayes-knn?lab=text&mode=words&data=messages-en&holdout=0&message=Call+now+for+free+cash+and+lunch"
                "&alpha=0&step=8",
                N_(
                    "The message heads for spam until “lunch”, which no training spam has. That one zero rules spam "
                    "out."
                ),
            ),
            Sight(
                "/bayes-knn?lab=text&mode=words&data=messages-en&holdout=0&message=Call+now+for+free+cash+and+lunch"
                "&alpha=1&step=8",
                N_("With α = 1, “lunch” is one piece of evidence among others, and spam wins."),
            ),
        ),
        words=N_(
            "Laplace smoothing, add-one, additive smoothing, Lidstone, zero probability, zero frequency, Dirichlet "
            "prior"
        ),
    ),
    Question(
        id="log-probabilities",
        asks=N_("Why does naive Bayes work in logs?"),
        answer=N_(
            "To avoid underflow. A few hundred small probabilities can multiply to less than the smallest "
            "floating-point number, so every class scores exactly zero and none can win. The log turns the product "
            "into a sum of ordinary numbers. It is an increasing function, so the class with the largest score is the "
            "same."
        ),
        follow_up=N_("How do you get probabilities back from the logs?"),
        follow_up_answer=N_(
            "Subtract the largest log score from all of them, take exponentials, and divide by the sum. The shift "
            "cancels in the ratio, and the largest term becomes one, so the sum can neither underflow nor overflow. "
            "This is the log-sum-exp trick."
        ),
        see=(
            Sight(
                "/bayes-knn?lab=text&mode=underflow&data=messages-en&step=191",
                N_("After 191 words both plain products are 0, while the sums of logs still tell the classes apart."),
            ),
        ),
        words=N_("underflow, log probability, log likelihood, log-sum-exp, logsumexp, numerical stability"),
    ),
    Question(
        id="naive-bayes-variants",
        asks=N_("Gaussian, multinomial or Bernoulli naive Bayes: which one when?"),
        answer=N_(
            "Choose by the kind of feature, since they differ only in the likelihood. Gaussian is for continuous "
            "values, with a mean and a variance for each class and feature. Multinomial is for counts, such as how "
            "often each word occurs. Bernoulli is for yes-or-no features, such as whether a word occurs, and it treats "
            "an absent word as evidence too."
        ),
        table=N_(
            "| | Gaussian | Multinomial | Bernoulli |\n"
            "|---|---|---|---|\n"
            "| A feature is | a real number | a count | 0 or 1 |\n"
            "| Learns for each class | means and variances | each word's share of all words | the share of documents "
            "with each word |\n"
            "| A repeated word | – | counts each time | counts once |\n"
            "| An absent word | – | adds nothing | is evidence |\n"
            "| Suits | measurements | longer texts | short texts, flags |"
        ),
        follow_up=N_("What if a table has both numbers and categories?"),
        follow_up_answer=N_(
            "Give each column its own kind of likelihood, and multiply as usual: a bell curve for a number, and "
            "smoothed frequencies for a category. The independence assumption allows that. A number that is far from "
            "normal can be transformed, or cut into bins."
        ),
        see=(
            Sight(
                "/bayes-knn?lab=bayes&mode=gaussian&data=iris&step=3",
                N_("Gaussian: each class has a bell curve along each axis, and its height at the probe is the factor."),
            ),
            Sight(
                "/bayes-knn?lab=text&mode=words&data=messages-en&message=Are+you+free+free+free+tomorrow"
                "&model=multinomial&step=7",
                N_("Multinomial: “free” counts three times, and the verdict is spam."),
            ),
            Sight(
                "/bayes-knn?lab=text&mode=words&data=messages-en&message=Are+you+free+free+free+tomorrow"
                "&model=bernoulli&step=8",
                N_("Bernoulli: “free” counts once, the absent words get a bar, and the verdict is ham."),
            ),
        ),
        words=N_("GaussianNB, MultinomialNB, BernoulliNB, CategoricalNB, event model, continuous features"),
    ),
)
