"""The statistics of tests: `campaign` for a launched campaign, `compare` for any table."""
