"""What every format is read into: tabs of rows of text."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from games.spreadsheets.formats.budget import budgeted
from games.spreadsheets.formats.faults import unreadable
from games.spreadsheets.formats.limits import MAX_COLUMNS, MAX_ROWS, MEGABYTE
from games.spreadsheets.notes import Unreadable

MAX_BYTES = 20 * MEGABYTE


class DateCell(str):
    """A real date cell, as ISO text."""

    __slots__ = ()


class Row(NamedTuple):
    number: int
    cells: dict[int, str]  # by column, without the empty ones
    width: int = MAX_COLUMNS  # in CSV, how many fields the line has


class _BudgetedRows(list[Row]):
    """Any loop over a tab's rows, or a slice of them, stops when the import's budget is spent."""

    def __iter__(self) -> Iterator[Row]:
        return budgeted(super().__iter__())

    def __getitem__(self, index: Any) -> Any:
        found = super().__getitem__(index)
        return _BudgetedRows(found) if isinstance(index, slice) else found


@dataclass
class Tab:
    name: str = ""
    rows: list[Row] = field(default_factory=list)  # without the empty ones
    is_hidden: bool = False
    counts_from_1904: bool = False  # the day numbers of old Mac workbooks
    delimiter: str = ""

    def __post_init__(self) -> None:
        self.rows = _BudgetedRows(self.rows)


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise Unreadable(
            _("The file is too large: the limit is %(limit)d MB. Split it, or remove its pictures.")
            % {"limit": MAX_BYTES // MEGABYTE}
        )


def check_row_count(*, filled: int) -> None:
    if filled > MAX_ROWS + 1:  # the header is free
        raise unreadable("rows")
