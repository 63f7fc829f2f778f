"""The long form that every layout is read into."""

from collections.abc import Sequence
from dataclasses import dataclass
from uuid import UUID

from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.column_roles import Key, Role
from games.spreadsheets.layouts.header_row import Layout
from games.spreadsheets.layouts.records import Break
from games.spreadsheets.matching.mentions import Mention
from games.spreadsheets.matching.spelling import spelling_key
from games.spreadsheets.notes import Place


@dataclass(slots=True)
class Line:
    """One player's game. `is_sound` is false once an error has been told about its scores."""

    layout: Layout
    row: Row
    after: Break
    date: str
    game: int
    table: int | str
    has_table: bool  # here, or above in the same game
    states_table: bool  # here
    online_id: UUID | None
    who: Mention | None
    total: int | None
    rounds: tuple[int | None, ...]
    is_sound: bool
    has_game: bool = True  # in a column or a heading
    round_lines: Sequence["Line"] = ()  # where each round has a row

    @property
    def player(self) -> object:
        """Equal for two spellings of one name."""
        return self.who and (spelling_key(self.who.name), self.who.number)

    def place(self, key: Key | None = None) -> Place:
        if self.round_lines and isinstance(key, int):
            return self.round_lines[min(key, len(self.round_lines)) - 1].place(Role.HEARTS)
        return self.layout.place(self.row, key)
