"""Players. Each gets one seat's sight of the game and a random generator."""
