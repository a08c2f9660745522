"""Whom a contact moves, learnt from a randomised test."""
