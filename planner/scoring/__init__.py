"""Who will order, and how much."""
