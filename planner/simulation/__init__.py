"""Made-up shops with known truth."""
