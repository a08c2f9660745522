"""Finished randomised tests, pooled into beliefs about each offer. See docs/measuring.md."""
