"""One person arrives or leaves, and the rest of the room stays where it is."""

from collections.abc import Callable
from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.competition.draw.changes import seat_latecomer, take_off
from games.errors import invalid
from games.models import Meeting, Member
from games.models.clubs.audit import Actor
from games.queries.clubs.entries import players_of, teams_in, withdrawn_from
from games.queries.clubs.meetings import seated_at, sheets_of
from games.services.clubs.entries import change_entry, enter_by_name
from games.services.clubs.locks import lock_meeting, member_gone
from games.services.clubs.meetings.seating import reseat
from games.services.clubs.members import MemberEntry
from games.services.clubs.sheets import drop_empty_stages
from games.services.clubs.storing import SheetDraft
from games.services.clubs.under_way import (
    NOTHING,
    Dropping,
    can_reseat,
)


@transaction.atomic
def arrive(
    *, meeting: Meeting, member: Member, from_game: int, actor: Actor, dropping: Dropping = NOTHING
) -> None:
    """Seat the member at a smallest table of each game to play, but not in a stage or a table under way."""
    _lock(meeting, member)
    if member.pk in withdrawn_from(meeting.league):
        raise invalid("member", _("%(name)s has withdrawn. Undo that first.") % {"name": member})
    meeting.present.add(member)
    _move(meeting, member, from_game, actor, dropping, seat_latecomer)


@transaction.atomic
def depart(
    *, meeting: Meeting, member: Member, from_game: int, actor: Actor, dropping: Dropping = NOTHING
) -> None:
    """Unseat the member. Their results stay, and so does their seat at a table under way."""
    _lock(meeting, member)
    meeting.present.remove(member)
    _move(meeting, member, from_game, actor, dropping, take_off)
    drop_empty_stages(meeting)


@transaction.atomic
def walk_in(
    *, meeting: Meeting, who: Member | MemberEntry, from_game: int, actor: Actor, dropping: Dropping = NOTHING
) -> Member:
    """`arrive`, for someone who may be new to the club, or may have withdrawn."""
    lock_meeting(meeting)
    member = (
        who
        if isinstance(who, Member)
        else enter_by_name(league=meeting.league, entries=[who], actor=actor)[0]
    )
    if member.pk in withdrawn_from(meeting.league):
        change_entry(league=meeting.league, member=member, actor=actor, is_withdrawn=False)
    arrive(meeting=meeting, member=member, from_game=from_game, actor=actor, dropping=dropping)
    return member


@transaction.atomic
def drop_out(
    *, meeting: Meeting, member: Member, from_game: int, actor: Actor, dropping: Dropping = NOTHING
) -> None:
    """`depart`. For a tournament's own players it is a withdrawal too, so that they don't qualify."""
    depart(meeting=meeting, member=member, from_game=from_game, actor=actor, dropping=dropping)
    if meeting.league.is_tournament and players_of(meeting.league).filter(pk=member.pk).exists():
        change_entry(league=meeting.league, member=member, actor=actor, is_withdrawn=True)


def _lock(meeting: Meeting, member: Member) -> None:
    lock_meeting(meeting)
    if not meeting.league.club.members.filter(pk=member.pk).exists():
        raise member_gone()


def _move(
    meeting: Meeting,
    member: Member,
    from_game: int,
    actor: Actor,
    dropping: Dropping,
    change: Callable[..., list[list[Any]]],
) -> None:
    stored, teams, is_leaving = sheets_of(meeting), teams_in(meeting.league), change is take_off
    seated = {sheet: [player.pk for player in seated_at(sheet)] for sheet in stored.sheets}
    by_game = {game: [seated[sheet] for sheet in sheets] for game, sheets in stored.games}
    old, drafts = [], []
    for game, sheets in stored.games:
        to_play = [sheet for sheet in sheets if can_reseat(sheet, dropping)]
        tables = [seated[sheet] for sheet in to_play]
        has_played = any(member.pk in seated[sheet] for sheet in sheets if sheet not in to_play)
        if game < from_game or not to_play or has_played or (game in stored.stages and not is_leaving):
            continue
        met = [table for other, others in by_game.items() if other != game for table in others]
        after = change(tables, member.pk, size=meeting.table_size, teams=teams, met=met)
        if after != tables:
            by_game[game] = [*after, *(seated[sheet] for sheet in sheets if sheet not in to_play)]
            old += to_play
            for index, players in enumerate(after):
                extra = index - len(to_play)
                number = to_play[index].table if extra < 0 else sheets[-1].table + 1 + extra
                drafts += [SheetDraft(meeting.date, game, number, players, None)] if players else []
    what = {"left" if is_leaving else "arrived": str(member.pk)}
    if old:
        reseat(meeting, old, drafts, actor, dropping, **what)
