"""What is looked at before a file is stored, to be named or to stop the import."""
