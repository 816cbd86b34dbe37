from . import assumptions, collinearity, least_squares, modelling

QUESTIONS = (*least_squares.QUESTIONS, *assumptions.QUESTIONS, *collinearity.QUESTIONS, *modelling.QUESTIONS)
