"""Models that learn from a table of past contacts."""
