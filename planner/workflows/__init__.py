"""One module per thing a user does; the only layer that joins the store and the maths."""
