"""A club night: who is here, and who sits where."""
