"""Seating those present. Drawn tables are score sheets that wait to be filled."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import count, groupby
from typing import NamedTuple
from uuid import UUID

from django.db import transaction
from django.utils.translation import gettext as _

from games.competition.draw.meeting import GAME_COUNTS, PLAYER_COUNTS, draw_meeting
from games.competition.draw.seating import seat_by_rank
from games.errors import Refusal, invalid
from games.models import Meeting, Member, ScoreSheet, SheetLine
from games.models.clubs.audit import Actor
from games.queries.clubs.entries import teams_in, withdrawn_from
from games.queries.clubs.meetings import MeetingSheets, seated_at, sheets_of, status_of
from games.queries.clubs.standings import standings_from_sheets
from games.rules.seating import MIN_PLAYERS, TABLE_SIZES
from games.services.clubs import audit
from games.services.clubs.locks import lock_meeting
from games.services.clubs.meetings.roll_call import call_roll
from games.services.clubs.sheets import store_sheets
from games.services.clubs.storing import SheetDraft, losing_scores
from games.services.clubs.under_way import (
    NOTHING,
    Dropping,
    can_reseat,
    refuse_unless_dropping,
    remove_drawn,
)

Tables = Sequence[Sequence[Member]]


class Chair(NamedTuple):
    """A player, and the table at which the organiser saw them."""

    sheet_id: UUID
    member_id: UUID


@transaction.atomic
def draw_games(
    *,
    meeting: Meeting,
    first_game: int,
    last_game: int,
    size: int,
    stamp: str,
    actor: Actor = None,
    dropping: Dropping = NOTHING,
) -> None:
    """Earlier games stand, and so do tables under way. Drawn games after `last_game` are removed.

    `stamp` is the meeting's as the organiser saw it. It seeds the draw too, so a double click draws once.
    """
    stored = _open_from(meeting, first_game, size)
    fewest = first_game - 1 if stored.last_game >= first_game > 1 else first_game
    _check_range(last_game, range(fewest, GAME_COUNTS.stop), _("Choose from %(least)d to %(most)d games."))
    old = [sheet for sheet in stored.sheets if sheet.game >= first_game and can_reseat(sheet, dropping)]
    standing = MeetingSheets([sheet for sheet in stored.sheets if sheet not in old])
    seed = int.from_bytes(meeting.pk.bytes + stamp.encode())
    games = range(first_game, last_game + 1)
    drawn = _draw_around(standing, meeting, games, size, seed) if games else {}
    drafts = _drafts(meeting, drawn, standing)
    _replace(meeting, old, drafts, first_game, actor, dropping, is_stale=stamp != stored.stamp)
    Meeting.objects.filter(pk=meeting.pk).update(planned_games=last_game, table_size=size)


@transaction.atomic
def draw_for(
    *,
    meeting: Meeting,
    member_ids: Sequence[UUID],
    last_game: int,
    actor: Actor,
    first_game: int | None = None,
    size: int | None = None,
    dropping: Dropping = NOTHING,
) -> None:
    """The roll call and `draw_games` in one, by default from the first game that no table has begun."""
    lock_meeting(meeting)
    if len(set(member_ids)) != len(member_ids):
        raise invalid("members", _("Name each player once, and only members of this club."))
    absent = set(meeting.present.values_list("pk", flat=True)).difference(member_ids)
    call_roll(meeting=meeting, arrived=member_ids, left=absent)
    stored = sheets_of(meeting)
    has_more = stored.next_game_to_draw <= max(last_game, stored.last_game)
    usual = stored.next_game_to_draw if has_more else stored.first_open_game
    first_game, size = first_game or usual, size or meeting.table_size
    draw_games(
        meeting=meeting,
        first_game=first_game,
        last_game=last_game,
        size=size,
        stamp=stored.stamp,
        actor=actor,
        dropping=dropping,
    )


@transaction.atomic
def seat_by_standings(
    *,
    meeting: Meeting,
    game: int,
    size: int,
    stamp: str,
    actor: Actor = None,
    by_meeting: bool = False,
    dropping: Dropping = NOTHING,
) -> None:
    """Seat one game by rank in the league, or in this meeting: leaders at table 1, the unranked last."""
    stored = _open_from(meeting, game, size)
    ranking = standings_from_sheets(meeting.league, meeting.date if by_meeting else None)
    places = {line.member.pk: place for place, line in enumerate(ranking)}
    old = [sheet for sheet in stored.sheets if sheet.game == game and can_reseat(sheet, dropping)]
    standing = MeetingSheets([sheet for sheet in stored.sheets if sheet not in old])
    free = _free_in(game, _present(meeting), standing)
    best_first = sorted(free, key=lambda member: places.get(member.pk, len(places)))
    drafts = _drafts(meeting, {game: seat_by_rank(best_first, size)} if free else {}, standing)
    _replace(meeting, old, drafts, game, actor, dropping, is_stale=stamp != stored.stamp)
    Meeting.objects.filter(pk=meeting.pk).update(planned_games=max(game, stored.last_game))


@transaction.atomic
def swap_players(
    *, meeting: Meeting, one: Chair, other: Chair, actor: Actor = None, dropping: Dropping = NOTHING
) -> None:
    """Swap two players between waiting tables of one game. Asked twice, it swaps once."""
    lock_meeting(meeting)
    if one.sheet_id == other.sheet_id:
        raise invalid("", _("Choose two players at different tables of one game."))
    waiting = {
        sheet.pk: sheet
        for sheet in sheets_of(meeting).sheets
        if status_of(sheet) == ScoreSheet.Status.WAITING
    }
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
        drafts.append(SheetDraft(meeting.date, sheet.game, sheet.table, members, None))
    reseat(
        meeting,
        sheets,
        drafts,
        actor,
        dropping,
        game=sheets[0].game,
        swapped=[sheet.table for sheet in sheets],
    )


def reseat(
    meeting: Meeting,
    old: Sequence[ScoreSheet],
    drafts: Sequence[SheetDraft],
    actor: Actor,
    dropping: Dropping,
    **what: object,
) -> None:
    """Put `drafts` in place of `old`. A table that keeps its players keeps its sheet and its pad."""
    before = {(sheet.game, sheet.table): sheet for sheet in old}
    changed = []
    for draft in drafts:
        sheet = before.pop((draft.game, draft.table), None)
        if sheet is None or {member.pk for member in seated_at(sheet)} != set(draft.member_ids):
            changed.append(replace(draft, replaces=sheet))
    refuse_unless_dropping(losing_scores(changed), dropping)
    remove_drawn(before.values(), dropping, actor)
    store_sheets(league=meeting.league, drafts=changed, actor=actor)
    audit.tables_changed(
        meeting, actor, **what, to_print=[f"{draft.game}/{draft.table}" for draft in changed]
    )


def _draw_around(
    standing: MeetingSheets, meeting: Meeting, games: range, size: int, seed: int
) -> dict[int, Tables]:
    """Draw around the tables that stand. Games with the same players to seat are planned together."""
    present, teams = _present(meeting), teams_in(meeting.league)
    played: list[Sequence[Member]] = [seated_at(sheet) for sheet in standing.sheets]
    drawn: dict[int, Tables] = {}
    for free, run in groupby(games, lambda game: _free_in(game, present, standing)):
        if not free:
            continue
        together, numbers = list(run), {member.pk: number for number, member in enumerate(free)}
        planned = draw_meeting(
            players=len(free),
            games=len(together),
            size=size,
            seed=seed,
            played=[[numbers.get(member.pk) for member in table] for table in played],
            season=_season(meeting, numbers),
            teams=list(map(teams.get, numbers)),
        )
        for game, tables in zip(together, planned, strict=True):
            drawn[game] = [[free[number] for number in table] for table in tables]
            played += drawn[game]
    return drawn


def _free_in(game: int, present: list[Member], standing: MeetingSheets) -> list[Member]:
    """The players with no standing table in that game, or nobody if they are too few for a table."""
    busy = {member for sheet in standing.sheets if sheet.game == game for member in seated_at(sheet)}
    free = [member for member in present if member not in busy]
    return free if len(free) in PLAYER_COUNTS else []


def _drafts(meeting: Meeting, games: Mapping[int, Tables], standing: MeetingSheets) -> list[SheetDraft]:
    taken = {(sheet.game, sheet.table) for sheet in standing.sheets}
    drafts = []
    for game, tables in games.items():
        numbers = (number for number in count(1) if (game, number) not in taken)
        for members, number in zip(tables, numbers, strict=False):
            drafts.append(SheetDraft(meeting.date, game, number, [member.pk for member in members], None))
    return drafts


def _open_from(meeting: Meeting, game: int, size: int) -> MeetingSheets:
    lock_meeting(meeting)
    stored = sheets_of(meeting)
    _check_range(size, TABLE_SIZES, _("A table seats from %(least)d to %(most)d players."))
    _check_range(game, GAME_COUNTS, _("Only games %(least)d to %(most)d can be drawn."))
    if stage := next((name for number, name in stored.stages.items() if number >= game), None):
        detail = _("“%(stage)s” is seated, and a draw never touches a stage or the games before it.")
        raise Refusal("game_played", detail % {"stage": stage})
    if game < stored.first_open_game:
        detail = _("Game %(game)d already has a result, so only later games can be drawn.")
        raise Refusal("game_played", detail % {"game": stored.first_open_game - 1})
    return stored


def _present(meeting: Meeting) -> list[Member]:
    ticked, withdrawn = list(meeting.present.order_by("name_key", "pk")), withdrawn_from(meeting.league)
    present = [member for member in ticked if member.pk not in withdrawn]
    if len(present) < MIN_PLAYERS and len(present) < len(ticked):
        detail = _("A table needs %(least)d players, and those who have withdrawn aren't seated: %(names)s.")
        names = ", ".join(str(member) for member in ticked if member.pk in withdrawn)
        raise invalid("", detail % {"least": MIN_PLAYERS, "names": names})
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
    drafts: list[SheetDraft],
    first_game: int,
    actor: Actor,
    dropping: Dropping,
    *,
    is_stale: bool,
) -> None:
    as_it_is = [(sheet.game, sheet.table, {member.pk for member in seated_at(sheet)}) for sheet in old]
    if as_it_is == [(draft.game, draft.table, set(draft.member_ids)) for draft in drafts]:
        return
    if is_stale:
        raise _stale()
    reseat(meeting, old, drafts, actor, dropping, drawn_from=first_game)


def _check_range(number: int, allowed: range, detail: str) -> None:
    if number not in allowed:
        raise invalid("", detail % {"least": allowed[0], "most": allowed[-1]})


def _stale() -> Refusal:
    return Refusal(
        "stale_tables", _("The tables changed while this page was open. Check them, then try again.")
    )
