"""Files to clean rows."""
