"""At most one offer for each household, for the most profit within the limits."""
