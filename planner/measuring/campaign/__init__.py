"""What a launched campaign earned: those contacted against those held out."""
