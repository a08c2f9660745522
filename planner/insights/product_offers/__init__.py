"""Who would take an offer on a product, brand or category, and who would buy it anyway."""
