"""Least squares, ridge and the lasso."""

from sklearn import linear_model

from byhand.engine import Lasso, LinearRegression, Ridge

from ..job import Job

JOBS = [
    Job("LinearRegression", "number", LinearRegression, linear_model.LinearRegression, "predict"),
    Job("Ridge", "number", Ridge, linear_model.Ridge, "predict"),
    Job("Lasso", "number", lambda: Lasso(alpha=0.01), lambda: linear_model.Lasso(alpha=0.01), "predict"),
]
