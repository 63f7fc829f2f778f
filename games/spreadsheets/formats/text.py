"""Bytes to text, and the cleaning that every cell gets."""

import codecs
import re
import unicodedata

from django.utils.translation import gettext as _

from games.spreadsheets.notes import WHOLE_FILE, Notes, Unreadable

# UTF-32 comes first, since its mark begins like UTF-16's.
_MARKS = [
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
]
# Excel's three kinds of CSV in western Europe, the usual one first.
_LEGACY_ENCODINGS = {"cp1252": "Windows-1252", "mac_roman": "Macintosh", "cp850": "MS-DOS"}
_SMALL = "àâäáãåæçéèêëíìîïñóòôöõøœúùûüÿß"
_CAPITAL = "ÀÂÄÁÅÆÇÉÈÊËÍÎÏÑÓÔÖØŒÚÙÛÜ"
_PLAUSIBLE = re.compile(
    rf"(?<=[A-Za-z])[{_SMALL}](?![A-Z])|[{_SMALL}](?=[a-z])|(?<=é)è| à "
    rf"|(?<=[A-Z])[{_CAPITAL}]|(?<![a-z])[{_CAPITAL}](?=[A-Za-z])|(?<=\b\w)’|[°\xa0«»€–]"
)
_CONTROL_BYTES = re.compile(rb"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_UNDECODED = re.compile("[\udc80-\udcff]+")
_SAMPLE = 200_000

_INVISIBLE = re.compile("[\x00\x1a\xad\u200b\u200e\u200f\u202a\u202c\u2060\ufeff]")
# UTF-8 that was once opened as Windows-1252, and saved so: "Ã©" for "é".
_TRAILING_BYTE = "[" + bytes(range(0x80, 0xC0)).decode("cp1252", "ignore") + "]"
_MISREAD_UTF8 = re.compile(f"[ÂÃÅ]{_TRAILING_BYTE}|â€{_TRAILING_BYTE}|ï»¿")


def decode(data: bytes, notes: Notes) -> str:
    encoding = next((name for mark, name in _MARKS if data.startswith(mark)), None) or _unmarked_utf16(data)
    if encoding:
        return data.decode(encoding, "replace")
    start = data[:4096]
    if len(_CONTROL_BYTES.findall(start)) > len(start) / 50 + 1:
        raise Unreadable(_("This file is not a spreadsheet. Send an .xlsx or a CSV file."))
    data = data.removeprefix(codecs.BOM_UTF8)
    try:
        return data.decode()
    except UnicodeDecodeError:
        return _decode_legacy(data, notes)


def clean(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", _MISREAD_UTF8.sub(_as_utf8, cell))
    return " ".join(_INVISIBLE.sub("", cell).split())


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > len(data[:2000]) / 4 > 5 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_legacy(data: bytes, notes: Notes) -> str:
    """A statistical detector needs more than a few accented names, so this knows how names are spelt."""
    text = data.decode(errors="surrogateescape")
    first = _UNDECODED.search(text)
    start = max(0, first.start() - 1) if first else 0
    sample = text[start : start + _SAMPLE].encode(errors="surrogateescape")
    scores = {name: len(_PLAUSIBLE.findall(sample.decode(name, "replace"))) for name in _LEGACY_ENCODINGS}
    encoding = max(scores, key=scores.__getitem__)
    if encoding != "cp1252" or scores[encoding] < sum(byte > 127 for byte in sample) * 0.7:
        notes.warn(
            WHOLE_FILE,
            _("The text was read as %(encoding)s. If accents look wrong, save the file as CSV UTF-8.")
            % {"encoding": _LEGACY_ENCODINGS[encoding]},
        )
    if encoding == "cp1252":
        return data.decode(encoding, "replace")  # `clean` mends any lines that were added in UTF-8
    return data.decode(encoding)


def _as_utf8(misread: re.Match[str]) -> str:
    return misread[0].encode("cp1252").decode(errors="replace")
