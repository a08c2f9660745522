"""Reports that set their rows in groups, under headings and over subtotals."""
