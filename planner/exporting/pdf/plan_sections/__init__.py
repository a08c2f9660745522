"""The sections of a plan's report."""
