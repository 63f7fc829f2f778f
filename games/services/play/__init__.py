"""Every write to an online game. Start with `moves` and `saving`."""
