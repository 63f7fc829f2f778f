"""Games and tables that go by a name, such as "Nord" or "Finale", in a column that the organiser picked."""

from games.names import fold
from games.spreadsheets.layouts.column_roles import Role
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.values.cells import (
    game_number,
    is_ditto,
    is_spreadsheet_error,
    label_number,
    table_label,
)


class Labels:
    def __init__(self) -> None:
        self._numbers: dict[object, dict[str, int]] = {}  # by role and date
        self._highest: dict[int, int] = {}  # by column, of the numbers that it has

    def number(self, layout: Layout, role: Role, cell: str, day: str | None) -> str:
        """Names are numbered as each date meets them, after any numbers in their column."""
        if _written_number(role, cell) or is_ditto(cell) or is_spreadsheet_error(cell):
            return cell
        column = layout.columns[role][0]
        if column not in self._highest:
            cells = {row.cells.get(column, "") for row in layout.tab.rows[layout.start :]}
            self._highest[column] = max(_written_number(role, other) for other in cells)
        taken = self._numbers.setdefault((role, day), {})
        return str(taken.setdefault(fold(cell), self._highest[column] + len(taken) + 1))


def _written_number(role: Role, cell: str) -> int:
    return label_number((table_label(cell) if role is Role.TABLE else game_number(cell)) or 0)
