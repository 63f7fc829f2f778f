"""What makes the coach's networks: `python -m games.bots.coach.training`."""
