"""The one place where sheets and their lines are written, one at a time or by the thousand."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from uuid import UUID

from django.db import connection, connections
from django.db.models import prefetch_related_objects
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

BATCH = 2000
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
    sheets, entries, author = [], [], audit.by(actor, via)
    earlier_versions = _void_versions(league)
    for draft in drafts:
        before = audit.stored_values(draft.replaces) if draft.replaces else {}
        sheet = _sheet(league, draft, is_corrected=bool(before) and via == AuditEntry.Via.ADMIN)
        if not draft.replaces:
            sheet.version += earlier_versions.get((draft.date, draft.game, draft.table), 0)
        sheets.append(sheet)
        if draft.scores:
            entered = (
                AuditEntry.Action.TABLE_REPORTED if draft.is_reported else AuditEntry.Action.SHEET_ENTERED
            )
            entries.append(
                AuditEntry(
                    club_id=league.club_id,
                    league_id=league.pk,
                    sheet_id=sheet.pk,
                    **author,
                    action=AuditEntry.Action.SHEET_CHANGED if before else entered,
                    reason=clean_reason(draft.reason),
                    before=before,
                    after=audit.sheet_values(sheet, draft.member_ids, draft.scores, draft.forfeited_seats()),
                )
            )
    dates = {draft.date for draft in drafts if draft.online_id is None}
    Meeting.objects.bulk_create([Meeting(league=league, date=day) for day in dates], ignore_conflicts=True)
    reseated = [sheet for sheet, draft in zip(sheets, drafts, strict=True) if _is_reseated(draft)]
    SheetLine.objects.filter(sheet__in=[sheet.pk for sheet in replaced]).delete()
    ScoreSheet.objects.bulk_create(
        sheets, BATCH, update_conflicts=True, update_fields=_REWRITTEN, unique_fields=["id"]
    )
    _copy_lines(sheets, drafts)
    _renew_pads(reseated, replaced)
    _copy_entries(entries)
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


def _sheet(league: League, draft: SheetDraft, *, is_corrected: bool) -> ScoreSheet:
    with_scores = ScoreSheet.Status.REPORTED if draft.is_reported else ScoreSheet.Status.FILLED
    sheet = ScoreSheet(
        league=league,
        date=draft.date,
        game=draft.game,
        table=draft.table,
        online_id=draft.online_id,
        status=with_scores if draft.scores else ScoreSheet.Status.WAITING,
        rounds=draft.scores.rounds if draft.scores else 0,
        is_corrected=is_corrected,
        updated_at=timezone.now(),
    )
    if draft.replaces:
        sheet.pk, sheet.version = draft.replaces.pk, draft.replaces.version + 1
        sheet.dealt_id = draft.replaces.dealt_id
    return sheet


def _copy_lines(sheets: Sequence[ScoreSheet], drafts: Sequence[SheetDraft]) -> None:
    columns = "sheet_id seat member_id hearts round_hearts bets goats server_moves forfeit"
    rows = ((sheet.pk, *line) for sheet, draft in zip(sheets, drafts, strict=True) for line in _lines(draft))
    _copy(SheetLine._meta.db_table, columns.split(), rows)


def _copy_entries(entries: Sequence[AuditEntry]) -> None:
    fields = [field for field in AuditEntry._meta.concrete_fields if not field.primary_key]
    database = connections[connection.alias]  # the proxy would be looked up for every value
    rows = (
        [field.get_db_prep_save(getattr(entry, field.attname), database) for field in fields]
        for entry in entries
    )
    if entries:
        _copy(AuditEntry._meta.db_table, [field.attname for field in fields], rows)


def _copy(table: str, columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Insert by COPY, since bulk_create would spend most of a long import on writing its SQL."""
    names = ", ".join(map(connection.ops.quote_name, columns))
    with (
        connection.cursor() as cursor,
        connection.wrap_database_errors,
        cursor.copy(f"COPY {table} ({names}) FROM STDIN") as copy,
    ):
        for row in rows:
            copy.write_row(row)


def _array(numbers: Sequence[int]) -> str:
    """psycopg would adapt a list item by item, in Python."""
    return "{" + ",".join(map(str, numbers)) + "}"


def _lines(draft: SheetDraft) -> Iterator[tuple[object, ...]]:
    scores, forfeits = draft.scores, draft.forfeited_seats()
    for seat, member_id in enumerate(draft.member_ids):
        yield (
            seat,
            member_id,
            scores.totals[seat] if scores else None,
            _array(scores.hearts[seat]) if scores and scores.hearts else None,
            [list(span) for span in scores.bets[seat]] if scores and scores.bets else None,
            _array(scores.goats[seat]) if scores and scores.goats else None,
            draft.server_moves[seat] if draft.server_moves else None,
            seat in forfeits,
        )
