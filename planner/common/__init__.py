"""The few words and figures that every layer shares."""
