"""Campaigns, from the plan to the result."""
