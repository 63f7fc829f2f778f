"""A workbook's number as its cell shows it. Only its format tells a date from a count."""

import re

from games.spreadsheets.formats.tabs import DateCell, numbered_day

# By the id that Excel gives them without spelling them out.
BUILT_IN_FORMATS = dict.fromkeys([*range(14, 18), 22, *range(27, 32), 36, *range(50, 59)], "yyyy-mm-dd")
_LAST_DAY_NUMBER = 2_900_000  # near the year 9999
_LITERAL = re.compile(r'"[^"]*"|\[[^]]*\]|[\\_*].')


def shown_number(number: float, code: str = "General", *, from_1904: bool = False) -> str:
    if _shows_a_date(code) and 1 <= number <= _LAST_DAY_NUMBER:
        return DateCell(numbered_day(int(number), from_1904=from_1904))
    digits = f"{number:.15g}"
    return digits.zfill(len(code)) if set(code) == {"0"} else digits  # a licence shown as 0042


def _shows_a_date(code: str) -> bool:
    return bool(re.search("[dy]|mmm", _LITERAL.sub("", code), re.IGNORECASE))
