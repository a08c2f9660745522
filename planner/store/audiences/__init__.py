"""Audiences, contact rules and proof addresses."""
