"""Segments, trips, product offers, recommendations and feedback."""
