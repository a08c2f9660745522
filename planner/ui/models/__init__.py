"""Learning from a table of past contacts."""
