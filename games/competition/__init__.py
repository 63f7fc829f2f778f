"""Standings, ratings and table draws, as pure functions."""
