"""Tells what a file is by its content, and reads it into tabs."""

import re
import struct
import zipfile
import zlib
from xml.parsers.expat import ExpatError

from django.utils.translation import gettext as _

from games.spreadsheets.formats.delimited import read_delimited, split_single_column
from games.spreadsheets.formats.tabs import Tab, check_size
from games.spreadsheets.formats.text import decode
from games.spreadsheets.formats.xlsx import read_workbook, workbook_part
from games.spreadsheets.formats.xlsx_package import Damaged, Package
from games.spreadsheets.notes import Notes, Unreadable

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"
_PICTURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp", re.DOTALL)
_MARKUP = re.compile(r"\s*(<\?xml|<!doctype|<html|<table|<meta|\{\\rtf|MIME-Version:)", re.IGNORECASE)
# How a zip or its XML fails when bytes are missing or wrong. zipfile raises RuntimeError for a password.
_DAMAGE = (
    *(Damaged, zipfile.BadZipFile, zlib.error, struct.error, ExpatError),
    *(EOFError, LookupError, ValueError, OverflowError, RuntimeError, StopIteration),
)


def read_tabs(data: bytes, notes: Notes) -> list[Tab]:
    check_size(len(data))
    tabs = _read_zip(data) if data.startswith((b"PK\x03\x04", b"PK\x05\x06")) else [_read_text(data, notes)]
    if not any(tab.rows for tab in tabs):
        raise Unreadable(_("The file is empty. Fill it in, save it as .xlsx or CSV, and send it again."))
    return [split_single_column(tab) for tab in tabs if tab.rows]


def _read_zip(data: bytes) -> list[Tab]:
    try:
        package = Package(data)
        if part := workbook_part(package):
            return read_workbook(package, part)
    except _DAMAGE:
        raise Unreadable(
            _("This workbook is damaged or incomplete. Open it, save it again as .xlsx, and send that.")
        ) from None
    if b"opendocument.spreadsheet" in data[:200]:
        raise _to_save_again("OpenDocument (.ods)")
    if "xl/workbook.bin" in package.parts:
        raise _to_save_again("Excel (.xlsb)")
    if "index/document.iwa" in package.parts:
        raise _to_save_again("Numbers")
    raise Unreadable(
        _("This is a zip archive or a document, not a workbook. Send the table itself, as .xlsx or CSV.")
    )


def _read_text(data: bytes, notes: Notes) -> Tab:
    if data.startswith(_OLD_OFFICE):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise Unreadable(_("This workbook has a password. Save a copy without one, and send that."))
        raise _to_save_again("Excel 97-2003 (.xls)")
    if data[:100].lstrip().startswith(b"%PDF") or _PICTURE.match(data):
        raise Unreadable(
            _("A PDF or a picture can't be read. Save the spreadsheet it came from as .xlsx or CSV.")
        )
    text = decode(data, notes)
    if _MARKUP.match(text[:1000]):
        raise _to_save_again("HTML, XML, RTF")
    return read_delimited(text)


def _to_save_again(kind: str) -> Unreadable:
    return Unreadable(
        _(
            "This file's format is %(kind)s, which can't be read. "
            "Open it, choose File, then Save As (or Export), and pick .xlsx or CSV."
        )
        % {"kind": kind}
    )
