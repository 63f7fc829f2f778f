"""Seating those present. Drawn tables are score sheets that wait to be filled."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.competition.draw.meeting import GAME_COUNTS, PLAYER_COUNTS, draw_meeting
from games.competition.draw.seating import seat_by_rank
from games.errors import Refusal, invalid
from games.models import Meeting, Member, ScoreSheet, SheetLine, User
from games.queries.clubs.meetings import MeetingSheets, seated_at, sheets_of
from games.queries.clubs.standings import league_standings
from games.rules.seating import TABLE_SIZES
from games.services.clubs import audit
from games.services.clubs.locks import lock_meeting
from games.services.clubs.sheets import SheetDraft, store_sheets

Tables = Sequence[Sequence[Member]]


class Chair(NamedTuple):
    """A player, and the table at which the organiser saw them."""

    sheet_id: UUID
    member_id: UUID


@transaction.atomic
def draw_games(
    *, meeting: Meeting, first_game: int, last_game: int, size: int, stamp: str, actor: User | None = None
) -> None:
    """Earlier games stand. Drawn games after `last_game` are removed, which is how a meeting ends early.

    `stamp` is the meeting's as the organiser saw it. It seeds the draw too, so a double click draws once.
    """
    stored = _open_from(meeting, first_game, size)
    fewest = first_game - 1 if stored.last_game >= first_game > 1 else first_game
    _check_range(last_game, range(fewest, GAME_COUNTS.stop), _("Choose from %(least)d to %(most)d games."))
    drawn: list[Tables] = []
    if last_game >= first_game:
        present = _present(meeting)
        numbers = {member.pk: number for number, member in enumerate(present)}
        played = (seated_at(sheet) for sheet in stored.sheets if sheet.game < first_game)
        games = draw_meeting(
            players=len(present),
            games=last_game - first_game + 1,
            size=size,
            seed=int.from_bytes(meeting.pk.bytes + stamp.encode()),
            played=[[numbers.get(member.pk) for member in table] for table in played],
            season=_season(meeting, numbers),
        )
        drawn = [[[present[number] for number in table] for table in game] for game in games]
    old = [sheet for sheet in stored.sheets if sheet.game >= first_game]
    _replace(meeting, old, drawn, first_game, actor, is_stale=stamp != stored.stamp)
    Meeting.objects.filter(pk=meeting.pk).update(planned_games=last_game, table_size=size)


@transaction.atomic
def seat_by_standings(
    *, meeting: Meeting, game: int, size: int, stamp: str, actor: User | None = None
) -> None:
    """One game, with the leaders at table 1. Visitors and those yet to play come last."""
    stored = _open_from(meeting, game, size)
    places = {line.member.pk: place for place, line in enumerate(league_standings(meeting.league))}
    best_first = sorted(_present(meeting), key=lambda member: places.get(member.pk, len(places)))
    old = [sheet for sheet in stored.sheets if sheet.game == game]
    _replace(meeting, old, [seat_by_rank(best_first, size)], game, actor, is_stale=stamp != stored.stamp)
    Meeting.objects.filter(pk=meeting.pk).update(planned_games=max(game, stored.last_game))


@transaction.atomic
def swap_players(*, meeting: Meeting, one: Chair, other: Chair, actor: User | None = None) -> None:
    """Between two waiting tables of one game. Asked twice, it swaps once."""
    lock_meeting(meeting)
    if one.sheet_id == other.sheet_id:
        raise invalid("", _("Choose two players at different tables of one game."))
    waiting = {sheet.pk: sheet for sheet in sheets_of(meeting).waiting}
    chairs = {Chair(pk, member.pk) for pk, sheet in waiting.items() for member in seated_at(sheet)}
    if {Chair(one.sheet_id, other.member_id), Chair(other.sheet_id, one.member_id)} <= chairs:
        return
    if not {one, other} <= chairs:
        raise _stale()
    sheets = waiting[one.sheet_id], waiting[other.sheet_id]
    if sheets[0].game != sheets[1].game:
        raise invalid("", _("Choose two players at different tables of one game."))
    swapped = {one.member_id: other.member_id, other.member_id: one.member_id}
    drafts = []
    for sheet in sheets:
        members = [swapped.get(member.pk, member.pk) for member in seated_at(sheet)]
        drafts.append(SheetDraft(meeting.date, sheet.game, sheet.table, members, None, replaces=sheet))
    store_sheets(league=meeting.league, drafts=drafts, actor=actor)
    audit.tables_changed(meeting, actor, game=sheets[0].game, swapped=[sheet.table for sheet in sheets])


def _open_from(meeting: Meeting, game: int, size: int) -> MeetingSheets:
    lock_meeting(meeting)
    stored = sheets_of(meeting)
    _check_range(size, TABLE_SIZES, _("A table seats from %(least)d to %(most)d players."))
    _check_range(game, GAME_COUNTS, _("Only games %(least)d to %(most)d can be drawn."))
    if game < stored.first_open_game:
        detail = _("Game %(game)d already has a result, so only later games can be drawn.")
        raise Refusal("game_played", detail % {"game": stored.first_open_game - 1})
    return stored


def _present(meeting: Meeting) -> list[Member]:
    present = list(meeting.present.order_by("name_key", "pk"))
    _check_range(len(present), PLAYER_COUNTS, _("Tick from %(least)d to %(most)d players to draw tables."))
    return present


def _season(meeting: Meeting, numbers: dict[UUID, int]) -> list[list[int]]:
    earlier = meeting.league.sheets.filter(date__lt=meeting.date, status=ScoreSheet.Status.FILLED)
    lines = SheetLine.objects.filter(sheet__in=earlier, member__in=numbers).order_by()
    tables = defaultdict(list)
    for sheet_id, member_id in lines.values_list("sheet", "member"):
        tables[sheet_id].append(numbers[member_id])
    return list(tables.values())


def _replace(
    meeting: Meeting,
    old: list[ScoreSheet],
    games: list[Tables],
    first_game: int,
    actor: User | None,
    *,
    is_stale: bool,
) -> None:
    drafts = [
        SheetDraft(meeting.date, game, table, [member.pk for member in members], None)
        for game, tables in enumerate(games, first_game)
        for table, members in enumerate(tables, 1)
    ]
    as_it_is = [(sheet.game, sheet.table, [member.pk for member in seated_at(sheet)]) for sheet in old]
    if as_it_is == [(draft.game, draft.table, draft.member_ids) for draft in drafts]:
        return
    if is_stale:
        raise _stale()
    meeting.sheets.filter(pk__in=[sheet.pk for sheet in old]).delete()
    store_sheets(league=meeting.league, drafts=drafts, actor=actor)
    audit.tables_changed(meeting, actor, drawn_from=first_game)


def _check_range(number: int, allowed: range, detail: str) -> None:
    if number not in allowed:
        raise invalid("", detail % {"least": allowed[0], "most": allowed[-1]})


def _stale() -> Refusal:
    return Refusal(
        "stale_tables", _("The tables changed while this page was open. Check them, then try again.")
    )
