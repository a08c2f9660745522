"""Baskets, and the kinds of shopping trip that they show."""
