"""A page for each way of knowing the customers."""
