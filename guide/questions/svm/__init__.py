"""Logistic regression and the SVM."""

from . import duality, kernels, logistic, margin, practice

QUESTIONS = (*logistic.QUESTIONS, *margin.QUESTIONS, *duality.QUESTIONS, *kernels.QUESTIONS, *practice.QUESTIONS)
