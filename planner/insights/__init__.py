"""What the orders and words of customers say about them."""
