"""Campaign Planner: whom to contact, with which offer, and what it will earn."""
