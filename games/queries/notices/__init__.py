"""Reads of which notices are due, what they say, and how they fare."""
