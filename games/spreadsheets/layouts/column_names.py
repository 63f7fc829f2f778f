"""How an answer names a column: by its header, or by its letter where the header doesn't tell it apart."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from games.spreadsheets.answers import Answers, header_digest, header_key, meaning_named, subject_digest
from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.column_roles import SHARED_ROLES, Meaning, Role, meaning_of
from games.spreadsheets.notes import column_letters

_MOST_RECALLED = 1_000


def is_a_letter(name: str) -> bool:
    return bool(re.fullmatch("[A-Z]{1,2}", name))


class ColumnNames:
    def __init__(self, row: Row, below: Sequence[Row]) -> None:
        self.row, self.below = row, below
        self.counts = Counter(map(header_key, row.cells.values()))

    def __contains__(self, name: str) -> bool:
        return header_key(name) in self.counts or self._lettered(name) is not None

    def of(self, column: int) -> str:
        header = self.row.cells.get(column, "")
        return header if self.counts[header_key(header)] == 1 else column_letters(column)

    def digest(self, column: int) -> str:
        """How the club remembers a column: by its header, or else for tabs of this shape only.

        That is for a letter, and for "Numéro" or "Manche 1", which another file may use in the usual sense.
        """
        name = self.of(column)
        usual = meaning_of(name)
        is_twofold = usual and (usual.key is Role.NUMBER or isinstance(usual.key, int))
        is_lasting = name == self.row.cells.get(column) and not is_twofold
        return header_digest(name) if is_lasting else subject_digest("column", f"{name} {self._shape}")

    def answered(self, answers: Answers) -> dict[int, Meaning]:
        roles = {
            column: answers.by_header.get(header_key(text), "") for column, text in self.row.cells.items()
        }
        for name, role in answers.columns.items():
            if (column := self._lettered(name)) is not None and column in self._columns:
                roles[column] = role
        return {column: meaning for column, role in roles.items() if (meaning := meaning_named(role))}

    def recalled(self, answers: Answers, known: dict[int, Meaning]) -> dict[int, Meaning]:
        """Answers about earlier files. One gives way to a column that is surely in that role here."""
        roles = {
            column: answers.remembered.get(self.digest(column))
            or answers.remembered.get(header_digest(self.row.cells.get(column, "")), "")
            for column in self._columns[:_MOST_RECALLED]
        }
        found = {
            column: meaning for column, role in roles.items() if role and (meaning := meaning_named(role))
        }
        sure = {
            (m.key, m.nth)
            for column, m in known.items()
            if m.rank < 0 or (m.rank == 0 and column not in found)
        }
        return {
            column: meaning
            for column, meaning in found.items()
            if (column not in known or known[column].rank >= 0)
            and (meaning.key in SHARED_ROLES or (meaning.key, meaning.nth) not in sure)
        }

    @cached_property
    def _columns(self) -> list[int]:
        return sorted({column for row in (self.row, *self.below) for column in row.cells})

    @cached_property
    def _shape(self) -> str:
        """The headers. With none: which of the first row's cells are figures, or else its words."""
        if self.row.cells:
            return repr([(column, header_key(text)) for column, text in self.row.cells.items()])
        first = max(self.below, key=lambda row: len(row.cells)).cells
        figures = {column: cell[0].isdigit() for column, cell in first.items()}
        return repr(figures if any(figures.values()) else first)

    def _lettered(self, name: str) -> int | None:
        if not is_a_letter(name) or header_key(name) in self.counts:
            return None
        return ord(name[-1]) - ord("A") + (26 * (ord(name[0]) - ord("A") + 1) if name[1:] else 0)
