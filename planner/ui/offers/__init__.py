"""The Offers tab."""
