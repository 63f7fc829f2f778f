"""Keeps what an import did, so that it can be undone. People are kept by id, never by name."""

import hashlib
import json
from collections.abc import Collection, Iterable
from itertools import groupby
from operator import itemgetter
from typing import Any
from uuid import UUID, uuid4

from games.models import Club, League, ScoreSheet, SheetLine, User
from games.models.clubs.uploads import MAX_FILE_NAME_LENGTH, FileKind, PastImport
from games.services.clubs import audit
from games.services.clubs.imports.memory import remember
from games.services.clubs.imports.plans import Plan
from games.spreadsheets.answers import Answers


class Recording:
    """Start it before the first write, with the club locked."""

    def __init__(
        self,
        club: Club,
        league: League | None,
        kind: FileKind,
        name: str,
        actor: User | None,
        pk: UUID | None,
    ) -> None:
        self.club, self.league, self.kind = club, league, kind
        self.changes: dict[str, Any] = {}
        self.written: dict[str, str] = {}
        self.history_before = _last_entry(club)
        self.meetings = set(league.meetings.values_list("pk", flat=True)) if league else set()
        printable = name.encode(errors="replace").decode()[:MAX_FILE_NAME_LENGTH]
        self.record = PastImport(
            id=pk or uuid4(), club=club, league=league, kind=kind, name=printable, actor=actor
        )

    def keep_replaced(self, sheets: Collection[ScoreSheet]) -> None:
        again = ScoreSheet.objects.filter(pk__in=[sheet.pk for sheet in sheets]).prefetch_related("lines")
        self.changes["replaced"] = {
            str(sheet.pk): {
                **audit.stored_values(sheet),
                "members": [str(line.member_id) for line in sheet.lines.all()],
                "is_corrected": sheet.is_corrected,
            }
            for sheet in again
        }

    def keep_written(self, sheets: Collection[ScoreSheet]) -> None:
        self.written |= digests_of(str(sheet.pk) for sheet in sheets)

    def finish(self, plan: Plan, answers: Answers) -> None:
        """An import that changed nothing leaves no record, but its answers are remembered."""
        if has_effects := any(True for _effect in plan.effects()):
            meetings = set(self.league.meetings.values_list("pk", flat=True)) if self.league else set()
            self.record.changes = self.changes | {
                "sheets": self.written,
                "members": [str(person.id) for person in plan.new_members],
                "meetings": list(map(str, meetings - self.meetings)),
                "history": [self.history_before, _last_entry(self.club)],
            }
            self.record.sheets, self.record.new_members = len(self.written), len(plan.new_members)
            self.record.save(force_insert=True)
        remember(self.club, self.kind, answers, plan, self.record if has_effects else None)


def digests_of(sheet_ids: Iterable[str]) -> dict[str, str]:
    """By content and not by version, so that once a later import is undone, the one before can be too."""
    lines = SheetLine.objects.filter(sheet__in=list(sheet_ids)).order_by("sheet_id", "seat")
    rows = lines.values_list(
        *("sheet", "sheet__date", "sheet__game", "sheet__table", "sheet__status"),
        *("member", "hearts", "round_hearts", "bets", "goats", "forfeit"),
    )
    # A line with no forfeit leaves that field out, as in the digests that earlier releases stored.
    told = (row if row[-1] else row[:-1] for row in rows)
    return {
        str(pk): hashlib.sha256(json.dumps(list(seats), default=str).encode()).hexdigest()[:16]
        for pk, seats in groupby(told, itemgetter(0))
    }


def ranking_of(league: League) -> list[list[Any]]:
    rows = league.final_standings.values_list("member", "rank", "points")
    return [[str(member_id), rank, str(points)] for member_id, rank, points in rows]


def _last_entry(club: Club) -> int:
    return club.audit.values_list("pk", flat=True).first() or 0
