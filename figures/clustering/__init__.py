"""Pictures of clusters, Gaussians, dendrograms and trellises."""
