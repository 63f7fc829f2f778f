"""Every write to an online game. `moves` and `saving` show the life of one."""
