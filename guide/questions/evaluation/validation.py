from ...question import Question

QUESTIONS: tuple[Question, ...] = ()
