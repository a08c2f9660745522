"""From picking a file to the account of what came in."""
