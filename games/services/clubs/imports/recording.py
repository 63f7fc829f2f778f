"""Keeps what an import did, so that it can be undone. People are kept by id, never by name."""

import hashlib
from collections.abc import Collection, Iterable
from itertools import groupby
from operator import itemgetter
from typing import Any
from uuid import UUID, uuid4

import orjson

from games.models import Club, League, ScoreSheet, SheetLine, User
from games.models.clubs.uploads import MAX_FILE_NAME_LENGTH, FileKind, PastImport
from games.services.clubs import audit
from games.services.clubs.imports.memory import remember
from games.services.clubs.imports.plans import Plan
from games.services.clubs.storing import SheetDraft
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

    def keep_written(self, sheets: Iterable[ScoreSheet], drafts: Iterable[SheetDraft]) -> None:
        for sheet, draft in zip(sheets, drafts, strict=True):
            about = (pk := str(sheet.pk), sheet.date, sheet.game, sheet.table, sheet.status)
            self.written[pk] = _digest(about + line for line in draft.lines())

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
    return {str(pk): _digest(seats) for pk, seats in groupby(rows, itemgetter(0))}


def _digest(lines: Iterable[tuple[object, ...]]) -> str:
    """Earlier releases stored digests too: hence a space after each comma, and no field for no forfeit."""
    told = orjson.dumps([line if line[-1] else line[:-1] for line in lines])
    return hashlib.sha256(told.replace(b",", b", ")).hexdigest()[:16]


def ranking_of(league: League) -> list[list[Any]]:
    rows = league.final_standings.values_list("member", "rank", "points")
    return [[str(member_id), rank, str(points)] for member_id, rank, points in rows]


def _last_entry(club: Club) -> int:
    return club.audit.values_list("pk", flat=True).first() or 0
