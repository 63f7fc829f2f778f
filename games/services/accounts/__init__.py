"""Every write to an account or a player. Play and clubs hear of them through `signals`."""
