"""Dates, numbers and marks, as people type them in a cell."""
