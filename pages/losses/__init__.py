"""Losses, entropy and KL."""
