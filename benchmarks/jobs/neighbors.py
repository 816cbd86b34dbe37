from byhand.engine import KNeighborsClassifier, KNeighborsRegressor
from sklearn import neighbors

from ..job import Job

JOBS = [
    Job("KNeighborsClassifier", "classes", KNeighborsClassifier, neighbors.KNeighborsClassifier, "predict_proba"),
    Job("KNeighborsRegressor", "number", KNeighborsRegressor, neighbors.KNeighborsRegressor, "predict"),
]
