"""Numbers and marks, as people type them in a cell."""

import re
import unicodedata
from decimal import Decimal

from django.utils.translation import gettext as _

from games.names import fold
from games.spreadsheets.formats.workbook_xml import NOT_CALCULATED
from games.spreadsheets.notes import quoted

_NUMBER = re.compile(
    r"'?([+-]?[0-9]{1,9}(?:[.,][0-9]{0,20})?(?:e[+-]?[0-9]{1,2})?)"
    r" ?(?:pts?\.?|points?|c(?:œ|oe)urs?|hearts?|[♥❤]\ufe0f?)?"
)
_THOUSANDS = re.compile(r"^\d{1,3}(?: \d{3}(?!\d)|,\d{3}(?=\.)|\.\d{3}(?=,))")
_ABSENT = re.compile(r"abs\.?|absente?|excus[ée]e?|exempte?|bye|dnp", re.IGNORECASE)
_GAME = re.compile(
    r"(?:(?:partie|game|tour|ronde|match|manche|round|[pgmr]) ?)?"
    r"(?:(?:n|no|numero) ?)?(\w+?)(?: partie| game| manche| round)?"
)
_TABLE = re.compile(r"(?:(?:table|poule|t) ?)?(?:(?:n|no|numero) ?)?(\w+?)(?: table)?")
_ORDINAL = re.compile(r"([0-9]{1,9}) ?(?:ere|re|er|eme|nde?|e|st|rd|th)?")
_ROMAN = {"i": 1, "ii": 2, "iii": 3, "iv": 4, "v": 5, "vi": 6, "vii": 7, "viii": 8}
_SPREADSHEET_ERROR = re.compile(r"#[A-Z/0]+[!?]|#N/A|#{3,}|Err ?:\d{3}")
_SCIENTIFIC = re.compile(r"([1-9])(?:[.,]([0-9]+))?[Ee]\+([0-9]{2})")
_DIGITS_SHOWN = 11  # past these, Excel saves a CSV file with 1,23457E+11
_UNKNOWN = frozenset(
    {
        "",
        "inconnu",
        "inconnue",
        "unknown",
        "nc",
        "n/a",
        "nan",
        "null",
        "none",
        "?",
        "aucun",
        "aucune",
        "non",
        "sans",
        "en cours",
    }
)
_DASHES = frozenset({"-", "--", "–", "—", "/", "x", "X", "."})
_DITTOS = frozenset({'"', "''", "”", "»", "〃", "idem", "Idem", "IDEM", "id.", "ditto"})
_YES = frozenset({"yes", "y", "oui", "o", "x", "1", "true", "vrai", "visitor", "visiteur", "invite", "✓"})
_NO = frozenset({"", "no", "n", "non", "0", "false", "faux", "member", "membre"})


def decimal_number(cell: str) -> Decimal | None:
    """From "40,5", "40.5 pts" or "1 040,5"."""
    return _number(_THOUSANDS.sub(lambda digits: re.sub("[ ,.]", "", digits[0]), cell[:60]))


def _number(cell: str) -> Decimal | None:
    match = _NUMBER.fullmatch(unicodedata.normalize("NFKC", cell).lower().replace("−", "-"))
    return Decimal(match[1].replace(",", ".")) if match else None


def whole_number(cell: str) -> int | None:
    if (number := _number(cell)) is None:
        return None
    return int(number) if number == number.to_integral_value() and abs(number) < 10**9 else None


def game_number(cell: str) -> int | None:
    """From "2", "Partie n°2", "2ème" or "II"."""
    label = _label(cell, _GAME)
    return _ROMAN.get(label) if isinstance(label, str) else label


def table_label(cell: str) -> int | str | None:
    """A number or one letter, from "2", "T2" or "Table B"."""
    label = _label(cell, _TABLE)
    return None if isinstance(label, str) and not re.fullmatch("[a-z]", label) else label


def label_number(label: int | str) -> int:
    """Table B is table 2."""
    return label if isinstance(label, int) else ord(label) - ord("a") + 1


def _label(cell: str, pattern: re.Pattern[str]) -> int | str | None:
    if (number := whole_number(cell)) is not None:
        return number
    match = pattern.fullmatch(fold(cell[:40].replace("°", " ")))
    if not match or cell.lower() in ("n/a", "na"):
        return None
    ordinal = _ORDINAL.fullmatch(match[1])
    return int(ordinal[1]) if ordinal else match[1]


def yes_or_no(cell: str) -> bool | None:
    word = fold(cell)
    return True if word in _YES else False if word in _NO else None


def member_number(cell: str) -> str | None:
    """Undoes what a spreadsheet does to a number that it takes for a quantity. None if digits are lost."""
    if is_unknown(cell):
        return ""
    plain = unicodedata.normalize("NFKC", cell)
    if scientific := _SCIENTIFIC.fullmatch(plain):
        digits, exponent = scientific[1] + (scientific[2] or ""), int(scientific[3])
        is_whole = len(digits) <= exponent + 1 and (exponent < _DIGITS_SHOWN or len(digits) > exponent)
        return digits.ljust(exponent + 1, "0") if is_whole else None
    quantity = re.fullmatch("'?([0-9]+)(?:[.,]00?)?", plain)
    return quantity[1] if quantity else cell


def is_spreadsheet_error(cell: str) -> bool:
    return bool(_SPREADSHEET_ERROR.fullmatch(cell))


def wrong_cell(cell: str, expected: str) -> str:
    """`expected` is the message for a cell that was merely mistyped."""
    if cell == NOT_CALCULATED:
        return _(
            "This formula has no saved result. Open the file in a spreadsheet program and save it again."
        )
    if is_spreadsheet_error(cell):
        return _("This cell holds the spreadsheet error %(cell)s. Mend its formula.") % {"cell": quoted(cell)}
    return expected


def is_unknown(cell: str) -> bool:
    return is_dash(cell) or cell.lower() in _UNKNOWN


def is_dash(cell: str) -> bool:
    """Struck out, for "nothing here"."""
    return cell in _DASHES


def is_absent(cell: str) -> bool:
    return is_dash(cell) or bool(_ABSENT.fullmatch(cell))


def is_ditto(cell: str) -> bool:
    return cell in _DITTOS
