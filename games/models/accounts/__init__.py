"""Accounts, players and their tokens."""
