"""What a student has written on a paper, and what the page says about it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from byhand.homework.checking import Paper, Question, Verdict
from byhand.homework.checking.hints import hinted
from byhand.i18n import _
from byhand.lab.run import Run

from . import exercise
from .state import SOLVE, Attempt, State, without

_MOST_KEPT = 500  # papers. A quiz has one for each step.


def key_of(state: State, run: Run) -> str:
    """Numbers stay in their places while a cell is corrected or a convention changed, and are marked anew."""
    kind = exercise.offer_of(state).method.id if state.page == SOLVE else f"{run.setup.lab.id} {run.view.id}"
    data = f"{run.wish.data} {run.wish.seed}" if run.wish else ""
    return f"{kind} {data} {run.problem.X.shape}"


def with_attempt(state: State, key: str, **changes: Any) -> State:
    attempt = replace(state.attempts.get(key, Attempt()), **changes)
    others = list(without(state.attempts, key).items())[1 - _MOST_KEPT :]
    return replace(state, attempts=dict(others) | ({key: attempt} if attempt != Attempt() else {}))


def marked(state: State, key: str, paper: Paper) -> dict[str, Any]:
    """For the stage: each question that has an answer or a hint, by its id, and a sentence on them all."""
    attempt = state.attempts.get(key, Attempt())
    answers = {question: attempt.answers[question.id] for question in _found(paper, attempt.answers)}
    verdicts = paper.check(answers)
    first = next((question for question, verdict in verdicts.items() if verdict.kind == "wrong"), None)
    marks = {question.id: _mark(question, verdict, answers[question]) for question, verdict in verdicts.items()}
    for question in _found(paper, attempt.hints):
        marks.setdefault(question.id, {"label": question.label})["hint"] = hinted(question, attempt.hints[question.id])
    return {
        "paper": key,
        "marks": marks,
        "first": first and first.id,
        "summary": _summary(verdicts, first),
    }


def _found(paper: Paper, ids: Iterable[str]) -> Iterator[Question]:
    for question_id in ids:
        with suppress(KeyError):
            yield paper.question(question_id)


def _mark(question: Question, verdict: Verdict, text: str) -> dict[str, Any]:
    mark: dict[str, Any] = {"label": question.label, "text": text, "kind": verdict.kind, "message": verdict.message}
    if verdict.kind == "wrong" and not verdict.slip:
        mark["operands"] = [{"id": operand.id, "label": operand.label} for operand in question.operands]
    return mark


def _summary(verdicts: dict[Question, Verdict], first: Question | None) -> str:
    counts = Counter(verdict.kind for verdict in verdicts.values())
    if not verdicts:
        return _("Fill in as many of your numbers as you like: decimals, fractions, or arithmetic such as 1 − (2/5)^2.")
    words = {"right": _("Right: {n}.", n=counts["right"]), "wrong": _("Wrong: {n}.", n=counts["wrong"])}
    words["carried"] = _("Carried over: {n}.", n=counts["carried"])
    words["unread"] = _("Not read: {n}.", n=counts["unread"])
    told = [sentence for kind, sentence in words.items() if kind in counts]
    if first:
        told.append(_("The first wrong number is “{label}”.", label=first.label))
    return " ".join(told)
