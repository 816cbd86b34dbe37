"""A question that a student or a job-seeker brings, with an answer to say aloud and the picture that shows it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Sight:
    """link: the exact view, data, settings and step, such as "/svm?lab=margins&data=blobs&C=100".

    notice: what is to be seen there, in one plain sentence.
    """

    link: str
    notice: str


@dataclass(frozen=True, kw_only=True)
class Question:
    """All text is marked with `N_`. Answers and tables are Markdown with $LaTeX$, and questions are plain.

    answer: what can be said in 30 seconds.
    table: for a comparison.
    words: other words that someone might search by, split by commas.
    """

    id: str  # unique among all questions. It goes into links and a reader's revision list, so it does not change.
    asks: str
    answer: str
    table: str = ""
    follow_up: str
    follow_up_answer: str
    see: tuple[Sight, ...]
    words: str
