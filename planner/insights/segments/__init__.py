"""Tiers, RFM segments, behavioural groups, cohorts and risk."""
