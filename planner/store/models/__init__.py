"""Learning from a past campaign's table."""
