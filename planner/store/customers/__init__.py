"""The customer book and its scores."""
