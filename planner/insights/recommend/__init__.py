"""Next products and look-alikes, from who bought what."""
