"""Why naive Bayes does well, and what kind of model it is."""

from byhand.i18n import N_

from ...question import Question, Sight

QUESTIONS = (
    Question(
        id="naive-bayes-for-text",
        asks=N_("Why does naive Bayes suit text classification?"),
        answer=N_(
            "Text has thousands of sparse features, each a weak clue, and often few labelled examples. Naive Bayes "
            "estimates each word's weight separately, by counting in one pass, so it has low variance and is very "
            "fast. Prediction adds one weight for each word in the message. And the topic depends mostly on which "
            "words appear, so ignoring their order loses little."
        ),
        follow_up=N_("Where does it fail on text?"),
        follow_up_answer=N_(
            "Where order or context carries the meaning, as with negation and sarcasm: a bag of words cannot tell "
            "“good, not bad” from “bad, not good”. It also counts related words twice. Adding word pairs as features "
            "helps, and with plenty of data a discriminative model usually wins."
        ),
        see=(
            Sight(
                "/bayes-knn?lab=text&mode=words&data=messages-en&step=10",
                N_(
                    "Each word adds a small push. With 217 words to learn from only 60 messages, all 20 held-out "
                    "messages come out right."
                ),
            ),
        ),
        words=N_("spam filter, text classification, bag of words, sparse, high-dimensional, sentiment, NLP"),
    ),
    Question(
        id="naive-bayes-false-assumption",
        asks=N_("Why does naive Bayes work even when its assumption is false?"),
        answer=N_(
            "Because classifying needs only the right class to score highest, not the right probabilities. Correlated "
            "features count the same evidence twice, which exaggerates the score but often leaves the winner "
            "unchanged. And with so few parameters the model has low variance, which can outweigh its bias on small "
            "data. It fails when double counting outvotes better evidence, or only an interaction matters, as in XOR."
        ),
        follow_up=N_("Can you trust its probabilities?"),
        follow_up_answer=N_(
            "Usually not: they are pushed towards zero and one. If you need probabilities, calibrate them on held-out "
            "data, with Platt scaling or isotonic regression, or remove redundant features, or use logistic "
            "regression."
        ),
        see=(
            Sight(
                "/bayes-knn?lab=bayes&mode=duplicate&data=overlap&holdout=0.5&copies=9",
                N_(
                    "Counting one column ten times changes only 4% of the predictions, but the model is 97% sure and "
                    "75% right."
                ),
            ),
        ),
        words=N_(
            "correlated features, independence violated, double counting, calibration, overconfident, naive Bayes"
        ),
    ),
    Question(
        id="generative-or-discriminative",
        asks=N_("Is naive Bayes generative or discriminative, and what is the difference?"),
        answer=N_(
            "Generative. It learns the joint distribution, as a prior times a model of each class's features, and "
            "classifies by Bayes' rule. So it can generate data, and can leave out a missing feature. A discriminative "
            "model, such as logistic regression, learns only the class given the features, or just the border. It "
            "assumes less, and usually wins once data are plentiful."
        ),
        table=N_(
            "| | Generative | Discriminative |\n"
            "|---|---|---|\n"
            "| Learns | $P(x, y)$ | $P(y \\mid x)$, or a border |\n"
            "| Can generate rows | yes | no |\n"
            "| With few rows | often better | more variance |\n"
            "| With many rows | limited by its assumptions | usually better |\n"
            "| Examples | naive Bayes, Gaussian mixture, HMM | logistic regression, SVM, trees, KNN |"
        ),
        follow_up=N_("How is naive Bayes related to logistic regression?"),
        follow_up_answer=N_(
            "Multinomial and Bernoulli naive Bayes have log-odds that are linear in the features, just like logistic "
            "regression, and so does the Gaussian kind if the classes share their variances. The fitting differs. "
            "Naive Bayes estimates each weight separately, while logistic regression fits them together, so correlated "
            "features share their weight."
        ),
        see=(
            Sight(
                "/bayes-knn?lab=bayes&mode=generative&data=penguins&drawn=flipper_length_mm&drawn=body_mass_g"
                "&pair=Adelie&pair=Gentoo&generate=1",
                N_(
                    "Naive Bayes has a model of each class, and draws new penguins from it. Logistic regression has "
                    "only the border."
                ),
            ),
        ),
        words=N_(
            "generative model, discriminative model, joint distribution, naive Bayes vs logistic regression, NB vs LR"
        ),
    ),
)
