"""The routes that reach a player who is elsewhere: their own stream, their devices, and push."""
