"""Naive Bayes on a column of text."""

import inspect
from textwrap import dedent

from byhand.i18n import N_
from byhand.lab import Choice, DataChoice, Lab, Needs, Number, Problem, Scene, Settings, Text, Try
from byhand.lab.script import literal
from byhand.lab.undivided import undivided

from . import underflow, waterfall
from .corpus import words
from .reading import MODELS, read

_WORDS = {"mode": "words"}


def scene(problem: Problem, settings: Settings) -> Scene:
    return (waterfall.scene if settings.mode == "words" else underflow.scene)(problem, settings)


def code(problem: Problem, settings: Settings) -> str:
    kind, alpha = (settings.model, settings.alpha) if settings.mode == "words" else ("multinomial", 1.0)
    name, message = MODELS[kind].__name__, read(problem, settings.message, kind, alpha).message
    imports = f"""
        import re

        from sklearn.feature_extraction.text import CountVectorizer
        from sklearn.naive_bayes import {name}
    """
    fitting = f"""
        message = {literal(message)}
        vectorizer = CountVectorizer(analyzer=words)
        model = {name}(alpha={literal(alpha or 1e-15)}).fit(vectorizer.fit_transform(X), y)
    """
    if not alpha:
        fitting += "    # α = 1e-15 stands in for 0, where scikit-learn can give NaN.\n"
    if settings.mode == "words":
        answer = """
            result = model.predict_proba(vectorizer.transform([message]))[0]
            print(dict(zip(classes, result)))
        """
    else:
        answer = f"""
            known = [vectorizer.vocabulary_[word] for word in words(message) if word in vectorizer.vocabulary_]
            repeated = np.resize(known, {underflow.repeated(problem, message).logs.shape[1] - 1})
            logs = np.column_stack([model.class_log_prior_, model.feature_log_prob_[:, repeated]])
            result = {{"products": np.exp(logs).prod(axis=1), "logs": logs.sum(axis=1)}}
            print(result)
        """
    return "\n\n".join(dedent(part).strip() for part in (imports, inspect.getsource(words), fitting, answer))


LAB = undivided(
    id="text",
    order=2,
    title=N_("Spam filter"),
    question=N_("How do the words of a message add up to a verdict?"),
    needs=Needs(
        task="classification",
        features=None,
        text="documents",
        two_classes=True,
        holdout=True,
        editable=False,
        max_rows=8000,
    ),
    default_data=DataChoice("messages-en"),
    controls=(
        Choice("mode", N_("Show"), "words", {"words": N_("Word by word"), "underflow": N_("Why logs are needed")}),
        Text(
            "message", N_("Type a message"), "", on_data=True, help=N_("Left empty, a message from the data is used.")
        ),
        Choice(
            "model",
            N_("Word model"),
            "multinomial",
            {"multinomial": N_("Multinomial: how often"), "bernoulli": N_("Bernoulli: there or not")},
            when=_WORDS,
        ),
        Number("alpha", N_("Smoothing α"), 1.0, 0, 10, 0.1, when=_WORDS),
    ),
    tries=(
        Try(
            N_("One unseen word"),
            N_("No training spam has “lunch”, so with α = 0 that one word rules spam out. Raise α to 1 and spam wins."),
            {"message": "Call now for free cash and lunch", "alpha": 0.0},
            data=DataChoice("messages-en", holdout=0.0),
        ),
        Try(
            N_("Say it three times"),
            N_("Bernoulli counts “free” once and says ham. Switch to multinomial: it counts all three and says spam."),
            {"message": "Are you free free free tomorrow", "model": "bernoulli"},
            data=DataChoice("messages-en"),
        ),
        Try(
            N_("A Chinese message"),
            N_("The sentence is cut into words first. “免费” and “领取” then push it towards spam."),
            {"message": "明天一起吃饭，点击链接免费领取红包"},
            data=DataChoice("messages-zh"),
        ),
        Try(
            N_("Underflow"),
            N_("Within 200 words both products are exactly 0, while the sums of logs still differ."),
            {"mode": "underflow"},
            data=DataChoice("messages-en"),
        ),
    ),
    scene=scene,
    code=code,
    explanation=N_(
        "A message is taken as a **bag of words**: their order is ignored. Each word has a weight, the log of how "
        "much likelier it is in one class than in the other. The **log-odds** start at the prior and add one "
        "weight for each word. Above 0, the second class wins.\n\n"
        "The **multinomial** model counts every occurrence. The **Bernoulli** model asks only whether each word of "
        "the vocabulary is there, so absent words are evidence too.\n\n"
        "A word that one class never used has probability 0 there, and overrules all other words. **Smoothing** "
        "adds $\\alpha$ to each count to prevent this. A word that neither class used is left out.\n\n"
        "A few hundred small probabilities multiply to less than a computer's smallest number. This **underflow** "
        "gives 0 for both classes, so real filters add logs."
    ),
    derivation=N_(
        "Divide one class's posterior by the other's. The common denominator cancels, and the log turns the "
        "product into a sum:\n\n"
        "$$L = \\ln\\frac{P(1)}{P(0)} + \\sum_w x_w \\ln\\frac{P(w \\mid 1)}{P(w \\mid 0)}$$\n\n"
        "This is linear in the counts $x_w$, and $P(1 \\mid x) = 1 / (1 + e^{-L})$, as in logistic regression.\n\n"
        "Multinomial: $P(w \\mid c) = (n_{cw} + \\alpha) / (n_c + V\\alpha)$, where class $c$ has $n_c$ words in "
        "all, and $n_{cw}$ of them are $w$.\n\n"
        "Bernoulli: $P(w \\mid c) = (N_{cw} + \\alpha) / (N_c + 2\\alpha)$, where $N_{cw}$ of the class's $N_c$ "
        "messages have the word. Then $x_w$ is 0 or 1, and each absent word adds "
        "$\\ln\\frac{1 - P(w \\mid 1)}{1 - P(w \\mid 0)}$."
    ),
    symbols={
        "w": N_("a word, one of the V in the training messages"),
        "n_c, n_{cw}": N_("the count of words in class c, and of the word w among them"),
        "N_c, N_{cw}": N_("the count of messages in class c, and of those that have the word w"),
        r"\alpha": N_("smoothing: what is added to every count"),
        "L": N_("the log-odds of the second class against the first"),
        "L_0": N_("the log-odds of the prior"),
        r"\Delta": N_("what one step adds to the log-odds"),
        r"\ell_0, \ell_1": N_("each class's sum of logs"),
    },
    related=("bayes-knn/bayes", "svm/logistic", "losses/codes"),
    paper=Try("", "", {"message": "free lunch now"}, data=DataChoice("paper-messages")),
)
