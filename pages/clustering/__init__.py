"""Clustering and EM."""
