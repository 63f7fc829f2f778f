"""The routes of leagues, and of a player in their clubs."""
