"""What several tree labs share."""
