"""From the rows of an orders file to orders, lines and refunds."""
