"""The money: who is worth a contact, and what the campaign may earn."""
