"""How an answer names a column: by its header, or by its letter where the header doesn't tell it apart."""

import re
from collections import Counter

from games.spreadsheets.answers import Answers, header_digest, header_key, meaning_named
from games.spreadsheets.formats.tabs import Row
from games.spreadsheets.layouts.column_roles import SHARED_ROLES, Meaning
from games.spreadsheets.notes import column_letters


class ColumnNames:
    def __init__(self, row: Row) -> None:
        self.row = row
        self.counts = Counter(map(header_key, row.cells.values()))

    def __contains__(self, name: str) -> bool:
        return header_key(name) in self.counts or self._lettered(name) is not None

    def of(self, column: int) -> str:
        header = self.row.cells.get(column, "")
        return header if self.counts[header_key(header)] == 1 else column_letters(column)

    def answered(self, answers: Answers) -> dict[int, Meaning]:
        roles = {
            column: answers.by_header.get(header_key(text), "") for column, text in self.row.cells.items()
        }
        if len(self.row.cells) != 1:  # which is a title
            roles |= {
                c: role for name, role in answers.columns.items() if (c := self._lettered(name)) is not None
            }
        return {column: meaning for column, role in roles.items() if (meaning := meaning_named(role))}

    def recalled(self, answers: Answers, known: dict[int, Meaning]) -> dict[int, Meaning]:
        """Answers about earlier files. One gives way to a column that is surely in that role here."""
        found = {
            column: meaning
            for column, text in self.row.cells.items()
            if (meaning := meaning_named(answers.remembered_columns.get(header_digest(text), "")))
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

    def _lettered(self, name: str) -> int | None:
        if not re.fullmatch("[A-Z]{1,2}", name) or header_key(name) in self.counts:
            return None
        return ord(name[-1]) - ord("A") + (26 * (ord(name[0]) - ord("A") + 1) if name[1:] else 0)
