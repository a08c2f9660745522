"""Who may be contacted. docs/consent.md gives the rules."""
