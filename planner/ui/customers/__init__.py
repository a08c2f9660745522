"""The ranked customers, and one customer's file."""
