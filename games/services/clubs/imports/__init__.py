"""Bringing a spreadsheet into a club: a plan that writes nothing, then all of it or none."""
