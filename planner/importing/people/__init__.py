"""Whose each row is, and what the file says of them."""
