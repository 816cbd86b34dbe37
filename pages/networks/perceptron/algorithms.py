"""The code behind the perceptron's steps."""

from byhand.engine.perceptron.learning import dual_perceptron_steps, perceptron_steps
from byhand.lab.tracing import YIELD, Algorithm

CORRECTIONS = Algorithm(perceptron_steps, dual_perceptron_steps, until=YIELD, first=0, hiding=("search",))
