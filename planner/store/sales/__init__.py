"""What the orders come to."""
