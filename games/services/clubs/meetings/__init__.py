"""A meeting: its date, who is here, and who sits where."""
