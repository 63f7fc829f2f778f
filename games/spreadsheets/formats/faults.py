"""Why a whole file can't be read, by a name that the workbook's process can give."""

from django.utils.translation import gettext as _

from games.spreadsheets.formats.limits import MAX_UNPACKED_BYTES, MEGABYTE
from games.spreadsheets.notes import Unreadable


def unreadable(fault: str) -> Unreadable:
    to_save_again = _(
        "This file's format is %(kind)s, which can't be read. "
        "Open it, choose File, then Save As (or Export), and pick .xlsx or CSV."
    )
    unpacked = _(
        "The file is too large once unpacked (%(limit)d MB at most). Copy the table into a new workbook."
    )
    messages = {
        "empty": _("The file is empty. Fill it in, save it as .xlsx or CSV, and send it again."),
        "damaged": _(
            "This workbook is damaged or incomplete. Open it, save it again as .xlsx, and send that."
        ),
        "password": _("This workbook has a password. Save a copy without one, and send that."),
        "archive": _(
            "This is a zip archive or a document, not a workbook. Send the table itself, as .xlsx or CSV."
        ),
        "picture": _("A PDF or a picture can't be read. Save the spreadsheet it came from as .xlsx or CSV."),
        "binary": _("This file is not a spreadsheet. Send an .xlsx or a CSV file."),
        "numbers": to_save_again % {"kind": "Numbers"},
        "markup": to_save_again % {"kind": "HTML, XML, RTF"},
        "unpacked": unpacked % {"limit": MAX_UNPACKED_BYTES // MEGABYTE},
        "rows": _("The file has too many rows: the limit is 200,000. Split it into several."),
        "cells": _("The file has too many filled cells: the limit is 2 million. Split it into several."),
        "text": _("The file holds too much text: the limit is 20 million characters. Split it into several."),
        "memory": _(
            "The file needs too much memory: it has cells far from the others, or too much in it. "
            "Copy only the table into a new workbook, or split it."
        ),
        "time": _("The file takes too long to read. Copy only the table into a new workbook, or split it."),
    }
    return Unreadable(messages[fault])
