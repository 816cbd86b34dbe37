from . import boosting, forest, kinds, objective, practice

QUESTIONS = (*kinds.QUESTIONS, *forest.QUESTIONS, *boosting.QUESTIONS, *objective.QUESTIONS, *practice.QUESTIONS)
