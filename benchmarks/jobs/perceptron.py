from sklearn import linear_model

from byhand.engine import Perceptron

from ..job import Job

JOBS = [Job("Perceptron", "classes", Perceptron, linear_model.Perceptron, "decision_function")]
