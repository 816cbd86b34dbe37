"""The code behind the steps of gradient descent."""

from byhand.engine.linear.descent import descent_steps
from byhand.lab.tracing import Algorithm

# As in the working, a step takes the gradient, moves, and ends on the new loss.
GRADIENT_DESCENT = Algorithm(descent_steps, until="J", first=0)
