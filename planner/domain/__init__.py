"""The things that a shop deals in, and the one rule for each. docs/glossary.md has the words."""
