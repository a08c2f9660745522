"""PDF reports, and the type, layout, tables and charts that they share."""
