"""Forests, boosting and stacking."""

from .adaboost import AdaBoostClassifier
from .forest import RandomForestClassifier, RandomForestRegressor
from .gbdt import GradientBoostingClassifier, GradientBoostingRegressor
from .stacking import StackingClassifier
from .xgb import XGBClassifier, XGBRegressor

__all__ = [
    "AdaBoostClassifier",
    "GradientBoostingClassifier",
    "GradientBoostingRegressor",
    "RandomForestClassifier",
    "RandomForestRegressor",
    "StackingClassifier",
    "XGBClassifier",
    "XGBRegressor",
]
