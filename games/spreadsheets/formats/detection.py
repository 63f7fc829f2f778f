"""Tells what a file is by its content, and reads it into tabs."""

import re

from games.spreadsheets.formats.delimited import read_delimited, split_single_column
from games.spreadsheets.formats.faults import unreadable
from games.spreadsheets.formats.tabs import Tab, check_size
from games.spreadsheets.formats.text import decode
from games.spreadsheets.formats.workbooks import Unpacked, is_workbook, tabs_of, unpack
from games.spreadsheets.notes import Notes

_MARKUP = re.compile(r"\s*(<\?xml|<!doctype|<html|<table|<meta|\{\\rtf|MIME-Version:)", re.IGNORECASE)


def read_tabs(data: bytes, notes: Notes) -> list[Tab]:
    if isinstance(data, Unpacked):
        tabs = tabs_of(data)
    else:
        check_size(len(data))
        tabs = tabs_of(unpack(data)) if is_workbook(data) else [_read_text(data, notes)]
    if not any(tab.rows for tab in tabs):
        raise unreadable("empty")
    return [split_single_column(tab) for tab in tabs if tab.rows]


def _read_text(data: bytes, notes: Notes) -> Tab:
    text = decode(data, notes)
    if _MARKUP.match(text[:1000]):
        raise unreadable("markup")
    return read_delimited(text)
