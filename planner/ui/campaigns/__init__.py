"""Campaigns: their list, the workbench and what can be done with one."""
