"""Reads of clubs and leagues that more than one door needs."""
