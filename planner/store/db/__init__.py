"""The file itself: connections, upgrades, damage, and moving rows in bulk."""
