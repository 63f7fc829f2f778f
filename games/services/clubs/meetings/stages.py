"""Seating a stage, and removing one."""

from collections.abc import Collection, Sequence
from typing import Any
from uuid import UUID

from django.db import transaction
from django.db.models import Max, Q
from django.utils.translation import gettext as _

from games.competition.draw.meeting import PLAYER_COUNTS
from games.competition.stages import Cut, snake
from games.errors import Refusal, invalid
from games.models import AuditEntry, League, Meeting, ScoreSheet, Stage
from games.models.clubs.audit import Actor
from games.names import fold
from games.queries.clubs.qualifiers import cuts_for
from games.queries.clubs.stages import StoredStage, stages_of
from games.queries.clubs.standings import ranks_before
from games.rules.seating import MAX_PLAYERS, MIN_PLAYERS, TABLE_SIZES
from games.services.clubs import audit
from games.services.clubs.entries import clean_label
from games.services.clubs.locks import lock_meeting
from games.services.clubs.sheets import store_sheets
from games.services.clubs.storing import SheetDraft
from games.services.clubs.under_way import (
    NOTHING,
    Dropping,
    remove_drawn,
)


class TieAtCut(Refusal):
    def __init__(self, league: League, cuts: Sequence[Cut]) -> None:
        self.cuts = [cut for cut in cuts if cut.tied]
        tied = league.club.members.filter(pk__in=[player for cut in self.cuts for player in cut.tied])
        detail = _("The cut falls inside a tie, between %(names)s. Choose who goes through.")
        super().__init__("tie_at_cut", detail % {"names": ", ".join(map(str, tied))})


def plan_stage(
    *,
    meeting: Meeting,
    name: str,
    size: int | None = None,
    top: int | None = None,
    per_table: int | None = None,
    member_ids: Sequence[UUID] | None = None,
    tie_winners: Collection[UUID] = (),
) -> list[list[UUID]]:
    """Plan a stage's tables, writing nothing. `tie_winners` is the organiser's choice at a tied cut."""
    league, name, size = meeting.league, clean_label(name, "name"), size or meeting.table_size
    if sum(way is not None for way in (top, per_table, member_ids)) != 1:
        raise invalid("", _("Choose the players in one way: by top, per_table or members."))
    if size not in TABLE_SIZES:
        detail = _("A table seats from %(least)d to %(most)d players.")
        raise invalid("size", detail % {"least": MIN_PLAYERS, "most": MAX_PLAYERS})
    stages = stages_of(league)
    _refuse_unless_next(meeting, name, stages)
    if member_ids is None:
        players = _qualified(league, stages, top, per_table, set(map(str, tie_winners)))
    else:
        players = _named(league, member_ids)
    order = {player: place for place, player in enumerate(ranks_before(league, stages, len(stages)))}
    return snake([UUID(pk) for pk in sorted(players, key=lambda player: order.get(player, len(order)))], size)


@transaction.atomic
def seat_stage(*, meeting: Meeting, name: str, actor: Actor, **choice: Any) -> Stage:
    """Seat a stage as the meeting's next game. `choice` is as for `plan_stage`."""
    lock_meeting(meeting)
    tables, name = plan_stage(meeting=meeting, name=name, **choice), clean_label(name, "name")
    game = 1 + max(rows.aggregate(last=Max("game"))["last"] or 0 for rows in (meeting.sheets, meeting.stages))
    drafts = [SheetDraft(meeting.date, game, number, table, None) for number, table in enumerate(tables, 1)]
    store_sheets(league=meeting.league, drafts=drafts, actor=actor)
    audit.at_meeting(meeting, AuditEntry.Action.STAGE_SEATED, actor, name=name, game=game)
    return meeting.stages.create(
        name=name, game=game, top=choice.get("top"), per_table=choice.get("per_table")
    )


@transaction.atomic
def remove_stage(*, stage: Stage, actor: Actor, dropping: Dropping = NOTHING) -> None:
    """Remove the last stage, if it has no result."""
    meeting = stage.meeting
    lock_meeting(meeting)
    rows = [stored.row for stored in stages_of(meeting.league)]
    if stage not in rows:
        return
    if stage.sheets.filter(Q(status=ScoreSheet.Status.FILLED) | Q(pad__is_reported=True)).exists():
        raise Refusal("has_results", _("This stage has a result, so it can't be removed. Void that first."))
    if stage != rows[-1]:
        raise Refusal("has_results", _("Remove “%(stage)s” first, since it follows.") % {"stage": rows[-1]})
    remove_drawn(stage.sheets, dropping, actor)
    audit.at_meeting(meeting, AuditEntry.Action.STAGE_REMOVED, actor, name=stage.name, game=stage.game)
    stage.delete()


def _refuse_unless_next(meeting: Meeting, name: str, stages: Sequence[StoredStage]) -> None:
    if waiting := meeting.sheets.filter(status=ScoreSheet.Status.WAITING).first():
        detail = _("A sheet of this date still waits (%(sheet)s). Enter or remove it first.")
        raise Refusal("sheets_waiting", detail % {"sheet": waiting})
    for stage in stages:
        told = {"stage": stage.row.name}
        if not stage.played.is_complete:
            raise Refusal("sheets_waiting", _("A sheet of “%(stage)s” still waits.") % told)
        if stage.date > meeting.date:
            raise invalid("", _("A stage can't come before “%(stage)s”, which is on a later date.") % told)
        if fold(stage.row.name) == fold(name):
            raise invalid("name", _("This league already has a stage named “%(stage)s”.") % told)


def _qualified(
    league: League, stages: Sequence[StoredStage], top: int | None, per_table: int | None, chosen: set[str]
) -> list[str]:
    field = "per_table" if top is None else "top"
    if per_table is not None and not stages:
        raise invalid(field, _("There is no earlier stage to take players from."))
    cuts = cuts_for(league, stages, len(stages), top=top, per_table=per_table)
    if any(len(chosen.intersection(cut.tied)) != cut.places_left for cut in cuts):
        raise TieAtCut(league, cuts)
    players = [player for cut in cuts for player in (*cut.through, *filter(chosen.__contains__, cut.tied))]
    if len(players) < (needed := max(top or 0, MIN_PLAYERS)):
        detail = _("This takes %(needed)d players, and only %(count)d can qualify.")
        raise invalid(field, detail % {"needed": needed, "count": len(players)})
    return players


def _named(league: League, member_ids: Sequence[UUID]) -> list[str]:
    if league.club.members.filter(pk__in=member_ids).count() != len(member_ids):
        raise invalid("members", _("Name each player once, and only members of this club."))
    if len(member_ids) not in PLAYER_COUNTS:
        detail = _("A stage has from %(least)d to %(most)d players.")
        raise invalid("members", detail % {"least": PLAYER_COUNTS[0], "most": PLAYER_COUNTS[-1]})
    return list(map(str, member_ids))
