"""Lists and PDF reports."""
