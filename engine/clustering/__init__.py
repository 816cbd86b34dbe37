"""Clustering, and the models that are fitted by EM."""

from .agglomerative import AgglomerativeClustering
from .dbscan import DBSCAN
from .hmm import CategoricalHMM
from .kmeans import KMeans
from .mixture import GaussianMixture
from .scores import adjusted_rand_score, gap_statistic, silhouette_samples, silhouette_score

__all__ = [
    "DBSCAN",
    "AgglomerativeClustering",
    "CategoricalHMM",
    "GaussianMixture",
    "KMeans",
    "adjusted_rand_score",
    "gap_statistic",
    "silhouette_samples",
    "silhouette_score",
]
