"""Tells what a file is by its content, and reads it into tabs."""

import re
import struct
import zipfile
import zlib
from xml.parsers.expat import ExpatError

from django.utils.translation import gettext as _

from games.spreadsheets.formats.delimited import read_delimited, split_single_column
from games.spreadsheets.formats.ods import read_ods
from games.spreadsheets.formats.tabs import Tab, check_size
from games.spreadsheets.formats.text import decode
from games.spreadsheets.formats.xls import BIFF8, read_xls
from games.spreadsheets.formats.xls_container import stream_named
from games.spreadsheets.formats.xlsx import read_workbook, workbook_part
from games.spreadsheets.formats.xlsx_package import Damaged, Package, has_a_password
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
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06", _OLD_OFFICE)):
        tabs = _read_workbook(data)
    else:
        tabs = [_read_text(data, notes)]
    if not any(tab.rows for tab in tabs):
        raise Unreadable(_("The file is empty. Fill it in, save it as .xlsx or CSV, and send it again."))
    return [split_single_column(tab) for tab in tabs if tab.rows]


def _read_workbook(data: bytes) -> list[Tab]:
    try:
        return _read_old_office(data) if data.startswith(_OLD_OFFICE) else _read_zip(Package(data))
    except _DAMAGE:
        raise Unreadable(
            _("This workbook is damaged or incomplete. Open it, save it again as .xlsx, and send that.")
        ) from None


def _read_old_office(data: bytes) -> list[Tab]:
    if "EncryptedPackage".encode("utf-16-le") in data:
        raise has_a_password()
    stream = stream_named(data, "Workbook") or stream_named(data, "Book")
    if stream is None:
        raise _not_a_workbook()
    if stream[4:6] != BIFF8:
        raise _to_save_again("Excel 95 (.xls)")
    return read_xls(stream)


def _read_zip(package: Package) -> list[Tab]:
    if part := workbook_part(package):
        return read_workbook(package, part)
    if b"opendocument.spreadsheet" in _start_of(package, "mimetype"):
        if b"encryption-data" in _start_of(package, "meta-inf/manifest.xml"):
            raise has_a_password()
        return read_ods(package)
    if "xl/workbook.bin" in package.parts:
        raise _to_save_again("Excel (.xlsb)")
    if "index/document.iwa" in package.parts:
        raise _to_save_again("Numbers")
    raise _not_a_workbook()


def _start_of(package: Package, name: str) -> bytes:
    return next(package.chunks(name), b"") if name in package.parts else b""


def _not_a_workbook() -> Unreadable:
    return Unreadable(
        _("This is a zip archive or a document, not a workbook. Send the table itself, as .xlsx or CSV.")
    )


def _read_text(data: bytes, notes: Notes) -> Tab:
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
