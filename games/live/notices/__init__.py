"""Sends notices, by webhook and by Web Push."""
