"""Principal component analysis."""

from .given import as_covariance, correlation_of
from .pca import PCA, Centring, Component, Covariance, component_steps, pca_steps
from .spectrum import Spectrum, eigenpairs, oriented

__all__ = [
    "PCA",
    "Centring",
    "Component",
    "Covariance",
    "Spectrum",
    "as_covariance",
    "component_steps",
    "correlation_of",
    "eigenpairs",
    "oriented",
    "pca_steps",
]
