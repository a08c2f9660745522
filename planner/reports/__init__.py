"""Each result as sentences, tables and charts. The app, the commands and the PDF only draw them."""
