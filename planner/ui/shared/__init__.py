"""What the screens of several subjects share."""
