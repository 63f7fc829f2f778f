"""Spreadsheets in and out. Nothing here touches the database.

`formats` turns bytes into tabs of text cells, and `layouts` turns those into score sheets, people or a
ranking, reading each cell with `values`. `matching` finds the members that they name. What can't be told is
asked in `notes`, and comes back as `answers`. `writing` goes the other way.
"""
