"""Who is likely to respond: one column of a table, learnt from the others."""
