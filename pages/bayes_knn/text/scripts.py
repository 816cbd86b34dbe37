"""The script that both views start from: the words are counted and a model is fitted."""

import inspect
from textwrap import dedent

from byhand.lab import Problem
from byhand.lab.script import literal

from .corpus import words
from .reading import MODELS, read


def filter_script(problem: Problem, message: str, kind: str, alpha: float, answer: str) -> str:
    """`answer` is source that goes on from `message`, `vectorizer` and `model`."""
    name = MODELS[kind].__name__
    message = read(problem, message, kind, alpha).message
    imports = f"""
        import unicodedata

        import regex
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
    return "\n\n".join(dedent(part).strip() for part in (imports, inspect.getsource(words), fitting, answer))
