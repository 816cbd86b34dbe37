from sklearn import neighbors

from byhand.engine import KNeighborsClassifier, KNeighborsRegressor

from ..job import Job

JOBS = [
    Job("KNeighborsClassifier", "classes", KNeighborsClassifier, neighbors.KNeighborsClassifier, "predict_proba"),
    Job("KNeighborsRegressor", "number", KNeighborsRegressor, neighbors.KNeighborsRegressor, "predict"),
]
