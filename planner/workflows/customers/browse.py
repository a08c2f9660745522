"""What screens need to ask for customers and to show them. Unlike `search`, it loads no pandas."""

from planner.store.customers.customers import CustomerCard, CustomerPage, CustomerQuery, SortKey

__all__ = ["CustomerCard", "CustomerPage", "CustomerQuery", "SortKey"]
