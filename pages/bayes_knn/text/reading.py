"""A message read word by word."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from byhand.engine.arrays import Floats
from byhand.engine.bayes import BernoulliNB, Evidence, MultinomialNB
from byhand.engine.errors import InputError
from byhand.i18n import N_
from byhand.lab import Problem
from byhand.lab.brevity import short
from byhand.lazy import lazy

from .corpus import Corpus, count, words

MODELS: dict[str, type[MultinomialNB | BernoulliNB]] = {"multinomial": MultinomialNB, "bernoulli": BernoulliNB}
_MOST_WORDS = 1000
_MOST_CLASSES = 4

Kind = Literal["prior", "word", "unknown", "repeat", "absent"]


@dataclass(frozen=True)
class Term:
    kind: Kind
    word: str = ""
    column: int = -1


@dataclass(frozen=True, eq=False)
class Reading:
    model: MultinomialNB | BernoulliNB
    message: str
    terms: list[Term]
    evidence: Evidence  # a row for each of the model's classes, and a column for each term

    @property
    def has_two_classes(self) -> bool:
        return len(self.model.classes_) == 2

    @lazy
    def ranking(self) -> list[int]:
        """The likeliest classes, best first. Where all are ruled out, the prior decides."""
        evidence = self.evidence
        order = np.lexsort((-evidence.log_products[:, -1].round(9), -evidence.posteriors[:, -1].round(12)))
        return [int(k) for k in order[:_MOST_CLASSES]]

    @property
    def shown(self) -> list[int]:
        return sorted(self.ranking)

    @property
    def pair(self) -> tuple[int, int]:
        """The log-odds are those of the second against the first. Among more classes, the winner and the runner-up."""
        return (0, 1) if self.has_two_classes else (self.ranking[1], self.ranking[0])

    @lazy
    def weights(self) -> Floats:
        """Each term's log-odds. NaN where both classes have a factor of 0."""
        return _odds(self.evidence.log_factors[list(self.pair)])

    @lazy
    def odds(self) -> Floats:
        """The running log-odds. NaN once both products are 0."""
        return _odds(self.evidence.log_products[list(self.pair)])


def class_names(problem: Problem, reading: Reading) -> list[str]:
    """Of the model's classes, which lack any whose messages are all blank."""
    return [short(problem.classes[k]) for k in reading.model.classes_]


def corpus_of(problem: Problem) -> Corpus:
    return problem.cached("corpus", lambda: Corpus.of(problem.documents))


def fit(problem: Problem, kind: str, alpha: float) -> MultinomialNB | BernoulliNB:
    if len(np.unique(problem.y)) < 2:
        raise InputError(N_("This lab needs messages from two classes. Choose another target."))
    counts = corpus_of(problem).counts
    return problem.cached((kind, alpha), lambda: MODELS[kind](alpha).fit(counts, problem.y))


def held_out_right(problem: Problem, model: MultinomialNB | BernoulliNB) -> int:
    vocabulary = corpus_of(problem).vocabulary
    counts = problem.cached("held out", lambda: count([*map(words, problem.documents_test)], vocabulary))
    return int((model.predict(counts) == problem.y_test).sum())


def read(problem: Problem, message: str, kind: str, alpha: float) -> Reading:
    model, vocabulary = fit(problem, kind, alpha), corpus_of(problem).vocabulary
    message = message.strip() or problem.cached("example", lambda: _example(problem))
    cut = words(message)
    if len(cut) > _MOST_WORDS:
        raise InputError(N_("The message has over {n} words. Type a shorter one."), n=_MOST_WORDS)
    terms, seen = [Term("prior")], set()
    for word in cut:
        again = kind == "bernoulli" and word in seen
        terms.append(
            Term("unknown" if word not in vocabulary else "repeat" if again else "word", word, vocabulary.get(word, -1))
        )
        seen.add(word)
    nothing = np.zeros(len(model.classes_))
    logs = [model.feature_log_prob_[:, term.column] if term.kind == "word" else nothing for term in terms[1:]]
    if kind == "bernoulli":
        counts = count([cut], vocabulary)
        terms.append(Term("absent"))
        logs.append(np.delete(model.log_factors(counts)[0], counts.indices, axis=1).sum(axis=1))
    return Reading(model, message, terms, Evidence(np.column_stack([model.class_log_prior_, *logs])))


def _example(problem: Problem) -> str:
    """A short message, held out if any are, whose words pull both ways the most."""
    logs, vocabulary = fit(problem, "multinomial", 1.0).feature_log_prob_, corpus_of(problem).vocabulary

    def merit(message: str) -> tuple[int, float]:
        cut = words(message)
        pulls = _odds(logs[:, [vocabulary[word] for word in cut if word in vocabulary]])
        return -max(len(cut), 12), min(pulls[pulls > 0].sum(), -pulls[pulls < 0].sum()) + 1e-6 * len(pulls)

    return " ".join(max((problem.documents_test or problem.documents)[:60], key=merit)[:600].split())


def _odds(logs: Floats) -> Floats:
    with np.errstate(invalid="ignore"):
        odds: Floats = logs[1] - logs[0]
    return odds
