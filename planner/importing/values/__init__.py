"""What the cells of a column mean as numbers, dates and money."""
