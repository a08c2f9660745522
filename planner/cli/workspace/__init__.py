"""The shop and its file."""
