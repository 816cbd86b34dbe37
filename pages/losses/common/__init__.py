"""What the codes and mutual information labs share."""
