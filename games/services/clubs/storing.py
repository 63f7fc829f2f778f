"""The one place where sheets and their lines are written, one at a time or by the thousand."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import lru_cache
from itertools import chain
from operator import attrgetter
from typing import Any
from uuid import UUID, uuid4

import orjson
from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import Model, prefetch_related_objects
from django.utils import timezone

from games.models import AuditEntry, League, Meeting, Pad, ScoreSheet, SheetLine
from games.models.clubs.audit import Actor
from games.rules.sheets import Scores
from games.services.clubs import audit
from games.services.clubs.reasons import clean_reason
from games.services.clubs.under_way import (
    keep_in_history,
    loses_scores,
)

Row = tuple[object, ...]

_SHEET_COLUMNS = [field.attname for field in ScoreSheet._meta.concrete_fields]
_sheet_row = attrgetter(*_SHEET_COLUMNS)
_LINE_COLUMNS = [
    "sheet_id",
    "seat",
    "member_id",
    "hearts",
    "round_hearts",
    "bets",
    "goats",
    "server_moves",
    "forfeit",
]
_ENTRY_COLUMNS = ["sheet_id", "action", "reason", "before", "after"]
_REWRITTEN = ["date", "game", "table", "status", "rounds", "is_corrected", "version", "updated_at"]


@dataclass(frozen=True, slots=True)
class SheetDraft:
    date: date
    game: int
    table: int
    member_ids: Sequence[UUID]  # by seat
    scores: Scores | None  # from games.rules.sheets; None for a drawn sheet that waits
    online_id: UUID | None = None
    server_moves: Sequence[int] | None = None
    replaces: ScoreSheet | None = None
    reason: str = ""  # for a correction
    forfeits: Collection[int] | None = None  # seats; None keeps those of the sheet that it replaces
    is_reported: bool = False  # an online game that waits for an organiser

    def forfeited_seats(self) -> Collection[int]:
        """The seats that forfeit. A correction keeps a forfeit, even if it moves that player to
        another seat."""
        if self.forfeits is not None or self.replaces is None:
            return self.forfeits or ()
        forfeited = {line.member_id for line in self.replaces.lines.all() if line.forfeit}
        return [seat for seat, member_id in enumerate(self.member_ids) if member_id in forfeited]

    def lines(self) -> Iterator[tuple[Any, ...]]:
        """By seat: the member, hearts, hearts by round, bets, goats, and whether they forfeit."""
        seats, scores, forfeits = range(len(self.member_ids)), self.scores, self.forfeited_seats()
        parts = (scores.totals, scores.hearts, scores.bets, scores.goats) if scores else (None,) * 4
        by_seat = (part or [None] * len(seats) for part in parts)
        return zip(self.member_ids, *by_seat, [seat in forfeits for seat in seats], strict=True)


def write_drafts(
    league: League, drafts: Sequence[SheetDraft], actor: Actor, via: AuditEntry.Via
) -> list[ScoreSheet]:
    """Write the drafts, which the caller must have checked."""
    replaced = [draft.replaces for draft in drafts if draft.replaces]
    prefetch_related_objects(replaced, "lines")
    prefetch_related_objects(
        [sheet for sheet in replaced if sheet.status == ScoreSheet.Status.WAITING], "pad"
    )
    keep_in_history(losing_scores(drafts), actor)
    earlier_versions, now = _void_versions(league), timezone.now()
    sheets = [_sheet(league, draft, earlier_versions, via, now) for draft in drafts]
    written = list(zip(sheets, drafts, strict=True))
    dates = {draft.date for draft in drafts if draft.online_id is None}
    Meeting.objects.bulk_create([Meeting(league=league, date=day) for day in dates], ignore_conflicts=True)
    reseated = [sheet for sheet, draft in written if _is_reseated(draft)]
    SheetLine.objects.filter(sheet__in=[sheet.pk for sheet in replaced]).delete()
    rewritten = [sheet for sheet, draft in written if draft.replaces]
    ScoreSheet.objects.bulk_create(
        rewritten, update_conflicts=True, update_fields=_REWRITTEN, unique_fields=["id"]
    )
    _copy(ScoreSheet, _SHEET_COLUMNS, (_sheet_row(sheet) for sheet, draft in written if not draft.replaces))
    _copy(SheetLine, _LINE_COLUMNS, (row for sheet, draft in written for row in _line_rows(sheet, draft)))
    _renew_pads(reseated, replaced)
    shared = _shared_by_entries(league, actor, via, now)
    entries = (_entry(sheet, draft, draft.scores) for sheet, draft in written if draft.scores)
    _copy(AuditEntry, [*shared, *_ENTRY_COLUMNS], ((*shared.values(), *entry) for entry in entries))
    _drop_emptied_meetings(league, {sheet.date for sheet in replaced} - dates)
    return sheets


def losing_scores(drafts: Sequence[SheetDraft]) -> list[ScoreSheet]:
    """The replaced sheets whose pads hold a score that their draft lacks."""
    return [
        old
        for draft in drafts
        if (old := draft.replaces) and loses_scores(old, draft.member_ids, draft.scores)
    ]


def _void_versions(league: League) -> dict[tuple[date, int, int], int]:
    """Void sheets' versions, by table. A new sheet there counts on, since the API knows a sheet by table."""
    voids = league.sheets.filter(status=ScoreSheet.Status.VOID, online_id=None).order_by("version")
    return {row[:3]: row[3] for row in voids.values_list("date", "game", "table", "version")}


def _is_reseated(draft: SheetDraft) -> bool:
    return not draft.replaces or [line.member_id for line in draft.replaces.lines.all()] != list(
        draft.member_ids
    )


def _renew_pads(reseated: Sequence[ScoreSheet], replaced: Sequence[ScoreSheet]) -> None:
    """Give reseated sheets new pads, since a pad's code is for the players that it was printed with."""
    if ended := set(reseated) & set(replaced):
        Pad.objects.filter(sheet__in=ended).delete()
    Pad.objects.bulk_create(
        Pad(sheet=sheet) for sheet in reseated if sheet.status == ScoreSheet.Status.WAITING
    )


def _drop_emptied_meetings(league: League, days: set[date]) -> None:
    """Delete a meeting that a wrong date made, once that date is corrected."""
    if days:
        in_use = league.sheets.filter(date__in=days, online_id=None).values("date")
        league.meetings.filter(date__in=days, present=None).exclude(date__in=in_use).delete()


def _sheet(
    league: League,
    draft: SheetDraft,
    earlier_versions: Mapping[tuple[date, int, int], int],
    via: AuditEntry.Via,
    now: datetime,
) -> ScoreSheet:
    old = draft.replaces
    with_scores = ScoreSheet.Status.REPORTED if draft.is_reported else ScoreSheet.Status.FILLED
    values = {
        "id": old.pk if old else uuid4(),
        "league_id": league.pk,
        "date": draft.date,
        "game": draft.game,
        "table": draft.table,
        "online_id": draft.online_id,
        "dealt_id": old and old.dealt_id,
        "status": with_scores if draft.scores else ScoreSheet.Status.WAITING,
        "rounds": draft.scores.rounds if draft.scores else 0,
        "is_corrected": via == AuditEntry.Via.ADMIN and bool(old and old.scores),
        "version": 1
        + (old.version if old else earlier_versions.get((draft.date, draft.game, draft.table), 0)),
        "updated_at": now,
    }
    # As if read back, since Django doesn't see a COPY, and would insert the sheet again at its next save.
    sheet = ScoreSheet.from_db(DEFAULT_DB_ALIAS, _SHEET_COLUMNS, [values[name] for name in _SHEET_COLUMNS])
    ScoreSheet.league.field.set_cached_value(sheet, league)
    return sheet


def _shared_by_entries(league: League, actor: Actor, via: AuditEntry.Via, now: datetime) -> audit.Values:
    entry = AuditEntry(club_id=league.club_id, league_id=league.pk, at=now, **audit.by(actor, via))
    return {
        name: getattr(entry, name) for name in ("club_id", "league_id", "at", "actor_id", "key_id", "via")
    }


def _entry(sheet: ScoreSheet, draft: SheetDraft, scores: Scores) -> Row:
    before = audit.stored_values(draft.replaces) if draft.replaces else {}
    after = audit.sheet_values(sheet, draft.member_ids, scores, draft.forfeited_seats())
    entered = AuditEntry.Action.TABLE_REPORTED if draft.is_reported else AuditEntry.Action.SHEET_ENTERED
    action = AuditEntry.Action.SHEET_CHANGED if before else entered
    return sheet.id, action, draft.reason and clean_reason(draft.reason), _json(before), _json(after)


def _line_rows(sheet: ScoreSheet, draft: SheetDraft) -> Iterator[Row]:
    for seat, (member_id, hearts, by_round, bets, goats, forfeit) in enumerate(draft.lines()):
        arrays = (by_round and _array(by_round), bets and _array(bets), goats and _array(goats))
        server_moves = draft.server_moves[seat] if draft.server_moves else None
        yield sheet.id, seat, member_id, hearts, *arrays, server_moves, forfeit


def _copy(model: type[Model], columns: Sequence[str], rows: Iterator[Row]) -> None:
    """Insert by COPY, since bulk_create would spend most of a long import on writing its SQL.

    Postgres stores the first rows while the next are made, so making a row must run no query.
    """
    if (first := next(rows, None)) is None:
        return
    names = ", ".join(map(connection.ops.quote_name, columns))
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(f"COPY {model._meta.db_table} ({names}) FROM STDIN") as copy,
    ):
        for row in chain([first], rows):
            copy.write_row(row)


def _json(value: object) -> str:
    return orjson.dumps(value).decode()


@lru_cache(maxsize=4096)
def _array(numbers: tuple[object, ...]) -> str:
    """As Postgres writes an array: psycopg would adapt a list item by item, in Python."""
    return _json(numbers).replace("[", "{").replace("]", "}")
