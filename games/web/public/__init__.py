"""A published league, for anyone: no login, no cookie, and nothing from another host."""
