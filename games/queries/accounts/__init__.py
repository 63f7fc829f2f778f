"""Reads of who is calling, and of their details."""
