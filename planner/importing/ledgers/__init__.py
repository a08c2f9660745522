"""Files in which only some rows are sales: accounts, statements and books."""
