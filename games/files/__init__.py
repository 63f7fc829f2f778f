"""Spreadsheets in and out. Nothing here touches the database.

A file becomes tabs of text cells (`formats`), a tab becomes records under their headers (`records`),
and records become score sheets (`results`) or people (`players`). `writers` goes the other way.
"""
