"""Signing in, and a superuser's lists of accounts and players."""
