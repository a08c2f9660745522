"""The statistics of tests."""
