"""Who may be contacted. docs/reference/consent.md gives the rules."""
