"""An audience's filters and the shop's rules: reading them, and applying them to customers."""
