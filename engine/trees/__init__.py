"""Decision trees: CART's binary splits, ID3's and C4.5's multiway ones, pruning, and rules."""

from .cart import DecisionTreeClassifier, DecisionTreeRegressor
from .columns import Coded
from .multiway import C45Classifier, ID3Classifier

__all__ = ["C45Classifier", "Coded", "DecisionTreeClassifier", "DecisionTreeRegressor", "ID3Classifier"]
