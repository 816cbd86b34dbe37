from . import forest

QUESTIONS = (*forest.QUESTIONS,)
