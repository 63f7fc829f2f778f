"""Bytes to text, and the cleaning that every cell gets."""

import re
import unicodedata

import chardet
from django.utils.translation import gettext as _

from games.spreadsheets.formats.faults import unreadable
from games.spreadsheets.notes import WHOLE_FILE, Notes

_USUAL_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
_RARE_ENCODINGS = {"mac-roman": "Macintosh", "cp850": "MS-DOS"}
# Macintosh and MS-DOS keep their accents in these bytes. Without one, they aren't offered to chardet, which
# would read a short Windows file's "Léa" as "LÈa". Windows' own punctuation counts only inside a word.
_MAC_OR_DOS_ACCENT = re.compile(
    rb"[\x81-\x83\x86-\x8a\x8d-\x90\x98-\x9a\x9d-\x9f]|[\x8b\x8c\x91\x93-\x97](?<=[A-Za-z].)[a-z]"
)
# What no western name has when it is read as Windows-1252. It only brings a warning.
_UNLIKE_WINDOWS = re.compile(
    rb"[\xc0-\xff]{4}"  # four accents in a row
    rb"|[A-Za-z][\x91\x93\x94\xc0-\xde][a-z]"  # a capital or a quotation mark inside a word
    rb"|[\x80-\x90\x95-\x9b\x9d-\x9f\xa1-\xa4][a-z]|[a-z][\x81-\x84\x86-\x90]"  # a sign against one
    rb"|\x9c[^uid]|[a-z]{2}\x92[a-rt-z]"  # the Macintosh's ú and í, which read as œ and an apostrophe
)

_INVISIBLE = re.compile("[\x00\x1a\xad\u200b\u200e\u200f\u202a\u202c\u2060\ufeff]")
# UTF-8 that was once opened as Windows-1252, and saved so: "Ã©" for "é".
_TRAILING_BYTE = "[" + bytes(range(0x80, 0xC0)).decode("cp1252", "ignore") + "]"
_MISREAD_UTF8 = re.compile(f"[ÂÃÅ]{_TRAILING_BYTE}|â€{_TRAILING_BYTE}|ï»¿")


def decode(data: bytes, notes: Notes) -> str:
    candidates = [*_USUAL_ENCODINGS, *(_RARE_ENCODINGS if _MAC_OR_DOS_ACCENT.search(data) else ())]
    guesses = chardet.detect_all(
        data, ignore_threshold=True, include_encodings=candidates, compat_names=False, max_bytes=len(data) + 1
    )
    # Names are little to go on: an MS-DOS file's "Agnès" would pass for a Swedish Macintosh's "Agnäs".
    found = next((guess for guess in guesses if guess["language"] == "fr"), guesses[0])
    if not (encoding := found["encoding"]):
        is_picture = (found["mime_type"] or "").startswith(("image/", "application/pdf"))
        raise unreadable("picture" if is_picture else "binary")
    if encoding in _RARE_ENCODINGS or (encoding == "cp1252" and _UNLIKE_WINDOWS.search(data)):
        notes.warn(
            WHOLE_FILE,
            _("The text was read as %(encoding)s. If accents look wrong, save the file as CSV UTF-8.")
            % {"encoding": _RARE_ENCODINGS.get(encoding, "Windows-1252")},
        )
    return data.decode(encoding, "replace")


def clean(cell: str) -> str:
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", _MISREAD_UTF8.sub(_as_utf8, cell))
    return " ".join(_INVISIBLE.sub("", cell).split())


def _as_utf8(misread: re.Match[str]) -> str:
    return misread[0].encode("cp1252").decode(errors="replace")
