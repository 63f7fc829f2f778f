"""A club's members, leagues and score sheets."""
