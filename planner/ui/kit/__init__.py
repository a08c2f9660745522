"""Widgets and dialogs that know nothing of shops."""
