"""The Audiences tab."""
