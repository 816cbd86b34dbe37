from . import bayes, merits, neighbours

QUESTIONS = (*bayes.QUESTIONS, *merits.QUESTIONS, *neighbours.QUESTIONS)
