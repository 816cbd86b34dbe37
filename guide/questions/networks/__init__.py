"""Learning by small steps: optimisers, the perceptron and backpropagation."""

from . import backprop, descent, perceptron

QUESTIONS = (*descent.QUESTIONS, *perceptron.QUESTIONS, *backprop.QUESTIONS)
