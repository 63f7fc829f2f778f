"""Reads of online games."""
