"""A meeting's tables, drawn or played."""

import hashlib
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Prefetch

from games.competition.draw.seating import count_repeats
from games.models import Meeting, Member, ScoreSheet, SheetLine


@dataclass(frozen=True, slots=True)
class MeetingSheets:
    sheets: list[ScoreSheet]  # on paper and not void, by game and table, with lines and members loaded

    @property
    def games(self) -> list[tuple[int, list[ScoreSheet]]]:
        return [(game, list(sheets)) for game, sheets in groupby(self.sheets, lambda sheet: sheet.game)]

    @property
    def last_game(self) -> int:
        return max((sheet.game for sheet in self.sheets), default=0)

    @property
    def first_open_game(self) -> int:
        """Games are played in order: one result closes its game, and those before it, to the draw."""
        return 1 + max((s.game for s in self.sheets if s.status == ScoreSheet.Status.FILLED), default=0)

    @property
    def waiting(self) -> list[ScoreSheet]:
        return [sheet for sheet in self.sheets if sheet.status == ScoreSheet.Status.WAITING]

    @property
    def repeats(self) -> int:
        return count_repeats(map(seated_at, self.sheets))

    @property
    def stamp(self) -> str:
        """Changes when tables are drawn, added or removed; not when they are filled."""
        return hashlib.sha256(b"".join(sheet.pk.bytes for sheet in self.sheets)).hexdigest()[:16]


def sheets_of(meeting: Meeting) -> MeetingSheets:
    lines = Prefetch("lines", SheetLine.objects.select_related("member"))
    return MeetingSheets(list(meeting.league.paper_sheets.filter(date=meeting.date).prefetch_related(lines)))


def seated_at(sheet: ScoreSheet) -> list[Member]:
    return [line.member for line in sheet.lines.all()]
