"""Did a past campaign work? The arms of any table against its control."""
