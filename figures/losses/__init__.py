"""Pictures of losses, codes and divergences."""
