"""Telling when two spellings mean one person, number or home."""
