"""What the two views of the kd-tree share."""
