"""Finished tests, pooled into beliefs about each offer. See docs/reference/learning.md."""
