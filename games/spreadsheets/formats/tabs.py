"""What every format is read into: tabs of rows of text, and the limits on their size."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.spreadsheets.notes import Unreadable

MEGABYTE = 1024 * 1024
MAX_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_ROWS = 200_000
# Empty rows don't count against MAX_ROWS, since Excel saves a formatted column down to its last row.
MAX_ROWS_WITH_EMPTY = 2 * 1_048_576
MAX_COLUMNS = 16_384  # as in Excel
MAX_CELL_LENGTH = 32_767  # as in Excel

# What a formula holds when the program that wrote it left out its result.
NOT_CALCULATED = "#FORMULA!"


class DateCell(str):
    """A real date cell, as ISO text."""

    __slots__ = ()


class Row(NamedTuple):
    number: int
    cells: dict[int, str]  # by column, without the empty ones
    width: int = MAX_COLUMNS  # in CSV, how many fields the line has


@dataclass
class Tab:
    name: str = ""
    rows: list[Row] = field(default_factory=list)  # without the empty ones
    is_hidden: bool = False
    counts_from_1904: bool = False  # the day numbers of old Mac workbooks
    delimiter: str = ""


def numbered_day(number: int, *, from_1904: bool) -> date:
    return (date(1904, 1, 1) if from_1904 else date(1899, 12, 30)) + timedelta(number)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(
            _("The file is too large: the limit is %(limit)d MB. Split it, or remove its pictures.")
            % {"limit": MAX_BYTES // MEGABYTE}
        )


def check_row_count(*, filled: int, in_all: int = 0) -> None:
    if filled > MAX_ROWS + 1 or in_all > MAX_ROWS_WITH_EMPTY:  # the header is free
        raise Unreadable(_("The file has too many rows: the limit is 200,000. Split it into several."))
