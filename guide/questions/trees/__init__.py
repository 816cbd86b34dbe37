from . import cart, families, pruning, splits

QUESTIONS = (*splits.QUESTIONS, *families.QUESTIONS, *cart.QUESTIONS, *pruning.QUESTIONS)
