"""Clubs, their members, leagues and score sheets."""
