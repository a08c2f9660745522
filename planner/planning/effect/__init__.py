"""What a contact does: the prior, what tests have taught, and what that is worth."""
