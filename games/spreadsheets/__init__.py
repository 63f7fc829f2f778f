"""Spreadsheets in and out. Nothing here touches the database.

`formats` turns bytes into tabs of text cells, and `layouts` turns those into score sheets or people, reading
each cell with `values`. `matching` finds the members that they name. `writing` goes the other way.
"""
